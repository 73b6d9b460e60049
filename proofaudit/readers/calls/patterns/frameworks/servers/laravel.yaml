# Laravel, Lumen and Slim.
languages: [php]
clues: ['Route::', $router->, $app->, $group->, RouteCollector, withRouting]
patterns:
  - {call: withRouting, of: $api, prefix: [$apiPrefix, api], guess: true}
  - {call: prefix, on: &router Route|router|app|App|group|RouteCollectorProxy\w*, prefix: $0}
  - {call: group, arguments: 2, when: {$0.CALL: '^(\{\}|\[\])$'}, of: $1, prefix: $0.prefix, guess: true}
  - {call: group, arguments: 2, of: $1, prefix: $0}
  - {call: group, on: *router, of: $0, prefix: ''}
  - {call: get|post|put|patch|delete|options|any, on: *router, arguments: 2, serves: $0, method: $CALL}
  - {call: match|map, on: *router, arguments: 3, serves: $1, method: $0}
  - call: resource|apiResource
    on: *router
    serves: $0
    only: [$only().ALL, $2.only]
    without: [$except().ALL, $2.except]
    actions:
      index: GET /
      store: POST /
      show: GET /{${0|-s}}
      update: PUT|PATCH /{${0|-s}}
      destroy: DELETE /{${0|-s}}
