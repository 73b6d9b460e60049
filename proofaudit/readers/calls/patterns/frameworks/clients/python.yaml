# requests, httpx, aiohttp, urllib, http.client and Locust.
languages: [python]
clues: [requests, httpx, aiohttp, urllib, client., session., Client., locust, HTTPConnection, HTTPSConnection]
patterns:
  - {call: (Async)?Client|ClientSession, on: httpx|aiohttp, base: [$base_url, $0]}
  - {call: &verb get|post|put|patch|delete|head|options, on: &client requests|httpx(\.\w*Client)?|aiohttp(\.ClientSession)?|requests\.Session|AsyncClient|ClientSession, requests: [$0, $url], method: $CALL}
  - {call: request|stream|build_request, on: requests|httpx.*|aiohttp.*|urllib3|AsyncClient|ClientSession|requests\.Session, requests: [$1, $url], method: [$0, $method]}
  - {call: '(?:)', when: {$getattr().0: '(?i)requests|httpx|session|client'}, requests: [$0, $url], method: $getattr().1}
  - {call: Request, on: urllib.*, when: {$data: ''}, requests: [$0, $url], method: [$method, POST]}
  - {call: Request, on: urllib.*, requests: [$0, $url], method: [$method, GET]}
  - {call: 'HTTPS?Connection', base: ['http://$0', 'http://$host']}
  - {call: request, on: 'HTTPS?Connection', requests: [$1, $url], method: [$0, $method]}
  - {call: urlopen, unless: {$0.CALL: ^Request$}, requests: $0, method: GET}
  - {call: *verb, on: client, when: {$ANNOTATIONS: &locust '^(\w*HttpUser|\w*TaskSet)$', $0: ^/}, requests: '{host}$0', method: $CALL}
  - {call: *verb, on: client, when: {$ANNOTATIONS: *locust}, requests: [$0, $url], method: $CALL}
  - {call: *verb, on: '(?i)\w*(client|session|http|api)', requests: [$0, $url], method: $CALL, guess: true}
