# HttpClient, Refit, RestSharp and YARP's forwarder.
languages: [c_sharp]
clues: [HttpClient, ttpClient, HttpRequestMessage, JsonAsync, '[Get(', '[Post(', '[Put(', '[Delete(', RestRequest, MapForwarder, RefitClient, RestService]
patterns:
  - {call: AddHttpClient, when: {$TYPE: ''}, of: $TYPES, base: &base [$LAST.BaseAddress, $ConfigureHttpClient().0.BaseAddress], guess: true}
  - {call: AddHttpClient, arguments: 1, of: $0, base: *base, guess: true}
  - {call: AddRefitClient, of: $TYPE, base: $ConfigureHttpClient().0.BaseAddress}
  - {call: For, on: RestService, of: $TYPE, base: $0}
  - {call: HttpClient, base: $BaseAddress}
  - {call: BaseAddress=, of: $RECEIVER, base: $0}
  - {call: CreateClient, arguments: 1, named: $0, base: $HINT}
  - {call: Send(Async)?, when: {$0.CALL: ^HttpRequestMessage$}, of: $0, base: ''}
  - {call: (Get|Post|Put|Patch|Delete)(FromJson|AsJson)Async\w*, requests: [$0, $requestUri], method: $CALL}
  - {call: (Get|Post|Put|Patch|Delete)(String|Stream|ByteArray)?Async, on: I?HttpClient(Factory)?|CreateClient|_?httpClient, requests: [$0, $requestUri], method: $CALL}
  - {call: HttpRequestMessage, requests: [$1, $RequestUri, $requestUri], method: [$0, $Method, $method, GET]}
  - {call: Get|Post|Put|Patch|Delete, marks: function, arguments: 1, requests: $0, method: $CALL}
  - {call: RestRequest, requests: $0, method: $1}
  - {call: MapForwarder, arguments: 3, when: {$2: ^/}, requests: $1$2}
