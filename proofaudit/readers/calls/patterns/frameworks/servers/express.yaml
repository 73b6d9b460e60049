# Express, Fastify, Koa, Hono, Restify and hapi.
languages: [javascript, typescript, tsx]
clues: [express, outer, astify, hono, restify, hapi, app., server.]
patterns:
  - {call: use, when: {$0: ^/}, of: $REST, prefix: $0, guess: true}
  - {call: use, arguments: 2, on: &server '(?i)express|\w*router|routes|app|server|fastify\w*|hono|restify', of: $REST, when: {$0: '(?i)path|prefix|base|url|route'}, prefix: $0}
  - {call: use, on: *server, of: $ALL, prefix: '', guess: true}
  - {call: register, on: *server, of: $0, prefix: [$1.prefix, $1.routes.prefix], guess: true}
  - {call: '\{\}', when: {$path: ^/}, of: [$route, $router], prefix: $path, guess: true}
  - {call: route, on: *server, arguments: 2, of: $1, prefix: $0}
  - {call: route, on: *server, when: {$0.method: ''}, serves: [$0.url, $0.path], method: $0.method}
  - {call: route|basePath, on: *server, prefix: $0}
  - {call: \w*Router, prefix: $0.prefix}
  - {call: get|post|put|patch|delete|head|options|all, when: {$CHAIN: ^route$}, unless: {$0: ^/}, serves: /, method: $CALL}
  - {call: get|post|put|patch|delete|head|options|all, on: *server, arguments: 2, bare: false, unless: {$0: '^\w'}, serves: $0, method: $CALL}
  - {call: del, on: *server, arguments: 2, when: {$0: ^/}, serves: $0, method: DELETE}
