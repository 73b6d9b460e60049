# Flask, Quart, Sanic, Bottle, FastAPI, Starlette and aiohttp's server.
languages: [python]
clues: [route, Route, Blueprint, '@app.', '@api.', .get(", .get(', .post(, .put(, .delete(, .patch(, add_url_rule, add_resource, register_blueprint, .mount(]
keeps_slash: true
patterns:
  - {call: Blueprint, prefix: $url_prefix}
  - {call: Api, prefix: $prefix}
  - {call: APIRouter, prefix: $prefix}
  - {call: register_blueprint, of: $0, prefix: $url_prefix, replaces: true}
  - {call: include_router, of: [$0, $router], prefix: $prefix}
  - {call: mount, of: [$1, $app], prefix: $0, unless: {$0: '://'}, guess: true}
  - {call: route|api_route, marks: function, serves: [$0, $rule, $path], method: [$methods, $method, GET]}
  - {call: route, marks: class, serves: $0}
  - {call: get|post|put|patch|delete|head|options, marks: function, bare: false, unless: {$0: '^\w'}, serves: [$0, $path], method: $CALL}
  - {call: get|post|put|patch|delete, on: Flask|Blueprint|FastAPI|APIRouter, when: {$0: ^/}, serves: $0, method: $CALL}
  - {call: add_url_rule|add_api_route, serves: [$0, $rule, $path], method: $methods}
  - {call: Route, on: starlette.*, serves: $0, method: $methods}
  - {call: add_resource, serves: $REST}
  - {call: add_(get|post|put|patch|delete), on: router, serves: $0, method: $CALL}
  - {call: get|post|put|patch|delete, on: web, arguments: 2, serves: $0, method: $CALL}
