# RestTemplate, RestClient, WebClient, HTTP interfaces and Feign.
languages: [java, kotlin]
clues: [estTemplate, RestOperations, estClient, ebClient, FeignClient, Exchange(, RequestLine]
patterns:
  - {call: baseUrl|rootUri, base: $0}
  - {call: create, on: WebClient|RestClient, base: $0}
  - {call: (get|post|patch)For(Object|Entity|Location)|headForHeaders, requests: $0, method: $CALL}
  - {call: put|delete, on: &template '\w*[rR]estTemplate|RestOperations', unless: {$CHAIN: For(Object|Entity)}, requests: $0, method: $CALL}
  - {call: exchange|execute, on: *template, arguments: 3, requests: $0, method: $1}
  - {call: get|post|put|patch|delete, on: RequestEntity, requests: $0, method: $CALL}
  - {call: uri, when: {$CHAIN: ^(get|post|put|patch|delete|head|options|method)$}, requests: [$0.RESULT.path().0, $0.RESULT, $0], method: [$method().0, $CHAIN]}
  - call: FeignClient
    base: ['http://$name/$path', 'http://$value/$path', 'http://$name', 'http://$value', 'http://$0']
    unless: {$url: '//'}
  - {call: FeignClient, base: [$url/$path, $url]}
  - {call: RequestMapping|HttpExchange, marks: class, when: {$SIBLINGS: FeignClient|HttpExchange}, base: [$0, $value, $path, $url]}
  - {call: (Get|Post|Put|Patch|Delete|Request)Mapping, marks: function, when: {$ANNOTATIONS: FeignClient}, requests: [$0, $value, $path, /], method: [$method, $CALL], default: GET}
  - {call: (Get|Post|Put|Patch|Delete)Exchange, marks: function, requests: [$0, $value, $url, /], method: $CALL}
  - {call: RequestLine, requests: [$0, $value]}
