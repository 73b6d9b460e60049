# fetch, axios, Angular's clients, jQuery, XMLHttpRequest, got, ky, superagent, request and k6.
languages: [javascript, typescript, tsx]
clues: [fetch, Fetch, axios, Axios, ttp, equest, ajax, $.get, $.post, $resource, .get(, .get<, .post, .put, .patch, .delete, 'url:', useSWR, EventSource, .goto(]
patterns:
  - {call: create|extend, on: axios|ky|got|ofetch, base: [$0.baseURL, $0.prefixUrl]}
  - {call: baseURL=, of: $RECEIVER.RECEIVER, base: $0}
  - {call: fetch|\$fetch|ofetch|useFetch, bare: true, requests: $0, method: [$1.method, GET]}
  - {call: fetch, on: window|globalThis|self, requests: $0, method: [$1.method, GET]}
  - call: &verb get|post|put|patch|delete|head|options|getJSON
    on: &client axios|Axios(Instance)?|\$?http|https|node:https?|Http(Client|Service)?|k6/http|ky|got|superagent|needle|import request(-promise.*)?|\$|jQuery|axiosRef
    bare: false
    requests: [$0.url, $0.uri, 'http://$0.hostname$0.path', 'http://$0.host$0.path', $0]
    method: $CALL
  - {call: del, on: *client, requests: $0, method: DELETE}
  - {call: request, on: HttpClient|k6/http, arguments: 2, requests: $1, method: $0}
  - call: axios|\$http|ajax|request|got|ky|rp|api|http|client|instance|service|\w+(Api|Client|Instance|Request|Http)
    on: *client
    arguments: 1
    unless: {$RECEIVER: '^\{(?!\$|jQuery|axios|https?|\w*(?i:api|client|instance|http|service))'}
    requests: [$0.url, $0.uri, 'http://$0.hostname$0.path', 'http://$0.host$0.path', $0]
    method: [$0.method, $0.type, $1.method, $1.type, GET]
  - {call: '(?:)', when: {$RECEIVER.CALL: '^\[key\]$', $RECEIVER.RECEIVER: '(?i)axios|http|superagent'}, requests: $0, method: $RECEIVER.0}
  - {call: open, on: XMLHttpRequest, requests: $1, method: $0}
  - {call: EventSource|useSWR, requests: $0, method: GET, guess: true}
  - {call: \$resource, requests: $0}
  - {call: goto, on: page, requests: $0, method: GET, guess: true}
  - {call: *verb, bare: false, on: '(?i)[\w$]*(api|client|http|request|instance|agent|axios|service|fetcher)s?', requests: [$0.url, $0], method: $CALL, guess: true}
  - {call: \w+, when: {$0.url: /, $0.method: ''}, arguments: 1, bare: true, requests: $0.url, method: $0.method, guess: true}
