# curl, Guzzle, Symfony's HttpClient and Laravel's Http.
languages: [php]
clues: [curl_, Guzzle, HttpClient, 'Http::', lient->, file_get_contents]
patterns:
  - {call: curl_init, requests: $0, default: GET}
  - {call: curl_setopt, when: {$1: CURLOPT_URL}, requests: $2, default: GET}
  - {call: curl_setopt, when: {$1: CURLOPT_CUSTOMREQUEST}, sets_method: $2}
  - {call: curl_setopt, when: {$1: CURLOPT_POST}, sets_method: POST}
  - {call: curl_setopt_array, when: {$1.CURLOPT_CUSTOMREQUEST: ''}, requests: $1.CURLOPT_URL, sets_method: $1.CURLOPT_CUSTOMREQUEST}
  - {call: curl_setopt_array, when: {$1.KEYS: CURLOPT_POST}, requests: $1.CURLOPT_URL, sets_method: POST}
  - {call: curl_setopt_array, requests: $1.CURLOPT_URL, default: GET}
  - {call: Client, base: $0.base_uri}
  - {call: baseUrl, base: $0}
  - {call: request(Async)?, on: &client '(?i)\w*client(interface)?|guzzle\w*|http', arguments: 2, requests: $1, method: $0}
  - {call: &verb (get|post|put|patch|delete|head)(Async)?, on: Client(Interface)?|Http|PendingRequest, requests: $0, method: $CALL}
  - {call: *verb, on: *client, requests: $0, method: $CALL, guess: true}
  - {call: file_get_contents, when: {$0: ^http}, arguments: 1, requests: $0, method: GET}
