# java.net, Apache HttpClient, OkHttp, Retrofit, Ktor's client, and those of JAX-RS and MicroProfile.
languages: [java, kotlin]
clues: [HttpRequest, apache.h, okhttp, retrofit, openConnection, ws.rs.client, RegisterRestClient, ktor.client]
patterns:
  - {call: Http(Get|Post|Put|Patch|Delete|Head), bare: true, arguments: 1, requests: $0, method: $CALL}
  - {call: uri|url, arguments: 1, when: {$CHAIN: ^(newBuilder|Builder)$}, requests: $0, method: [$method().0, $CHAIN], default: GET}
  - {call: newBuilder, on: HttpRequest, arguments: 1, requests: $0, method: [$method().0, $CHAIN], default: GET}
  - {call: openConnection, requests: $RECEIVER, default: GET}
  - {call: setRequestMethod, sets_method: $0}
  - {call: GET|POST|PUT|PATCH|DELETE, marks: function, arguments: 1, requests: $0, method: $CALL}
  - {call: RegisterRestClient, base: [$baseUri, 'http://$configKey']}
  - {call: Path, when: {$ANNOTATIONS: RegisterRestClient}, base: $0}
  - {call: GET|POST|PUT|PATCH|DELETE, marks: function, when: {$ANNOTATIONS: RegisterRestClient}, requests: /, method: $CALL}
  - {call: target, base: $0}
  - {call: path, on: target|WebTarget, base: $0}
  - {call: request, on: target|WebTarget, requests: /, method: $CHAIN}
  - {call: get|post|put|delete, on: Invocation.Builder|request, sets_method: $CALL}
  - {call: get|post|put|patch|delete, on: HttpClient, arguments: 1, requests: $0, method: $CALL}
