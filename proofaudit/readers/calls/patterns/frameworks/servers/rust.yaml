# actix-web, axum and Rocket.
languages: [rust]
clues: [actix, axum, rocket, .route(, '#[get', '#[post', '#[put', '#[delete']
patterns:
  - {call: get|post|put|patch|delete|head|options, marks: function, serves: $0, method: $CALL}
  - {call: scope|resource, prefix: $0}
  - {call: nest|nest_service|mount, arguments: 2, of: [$1, $1.ALL], prefix: $0}
  - {call: service|configure|merge, of: $0, prefix: '', guess: true}
  - {call: route, arguments: 2, serves: $0, method: $1.CALLS}
  - {call: route|to, when: {$CHAIN: ^resource$}, serves: /, method: $0.CALLS}
