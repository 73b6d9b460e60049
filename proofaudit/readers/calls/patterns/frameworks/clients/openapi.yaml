# Clients that are generated from OpenAPI, where their code is in the repository.
clues: [__request, this.request(, openapi-fetch, call_api, param_serialize, invokeAPI, buildCall, prepareRequest, RequestInformation]
patterns:
  - {call: __request, requests: $1.url, method: $1.method}
  - {call: request, when: {$0.path: /, $0.method: ''}, requests: $0.path, method: $0.method}
  - {call: GET|POST|PUT|PATCH|DELETE, on: openapi-fetch|createClient, requests: $0, method: $CALL}
  - {call: call_api|param_serialize, requests: [$resource_path, $0], method: [$method, $1], guess: true}
  - {call: invokeAPI|buildCall, when: {$0: ^/}, requests: $0, method: $1}
  - {call: prepareRequest, arguments: 3, requests: $1, method: $2, guess: true}
  - {call: RequestInformation, arguments: 3, requests: $BASE.1, method: $0}
