# Spring MVC and WebFlux, with annotations or router functions.
languages: [java, kotlin]
clues: [Mapping, RouterFunction, RepositoryRestResource, 'outer {']
prefix_settings: [server.servlet.context-path, server.context-path, spring.webflux.base-path]
host_settings: [spring.application.name]
controllers: (Rest)?Controller
patterns:
  - {call: RequestMapping, marks: class, prefix: [$0, $value, $path]}
  - {call: (Get|Post|Put|Patch|Delete|Request)Mapping, marks: function, unless: {$ANNOTATIONS: FeignClient}, serves: [$0, $value, $path, /], method: [$method, $CALL]}
  - {call: path, arguments: 2, when: {$1: '^\{function\}$'}, of: $1, prefix: $0}
  - {call: nest, arguments: 2, of: $1, prefix: [$0.0, '']}
  - {call: nest, arguments: 1, of: $0, prefix: $RECEIVER}
  - {call: GET|POST|PUT|PATCH|DELETE, marks: '', when: {$0: ^/}, unless: {$ANNOTATIONS: ^(GET|POST|PUT|PATCH|DELETE)$}, serves: $0, method: $CALL}
  - call: RepositoryRestResource
    when: {$path: .}
    serves: $path
    actions: {list: GET /, create: POST /, show: 'GET /{id}', update: 'PUT|PATCH /{id}', delete: 'DELETE /{id}'}
    hides: &more Spring Data REST makes routes of its own
  - {call: RepositoryRestResource, hides: *more}
