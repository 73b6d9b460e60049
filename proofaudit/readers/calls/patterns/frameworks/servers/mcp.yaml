# Model Context Protocol over HTTP: FastMCP, and the SDK's client.
languages: [python]
clues: [FastMCP, streamable]
patterns:
  - {call: run, on: FastMCP, when: {$transport: http}, serves: [$path, /mcp], method: POST}
  - {call: streamable_?http_client, requests: [$0, $url], method: POST}
