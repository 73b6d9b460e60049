languages: [kotlin]
clues: [ktor.server, ktor.routing]
patterns:
  - {call: route, bare: true, arguments: 2, of: $LAST, prefix: $0}
  - {call: get|post|put|patch|delete, bare: true, arguments: 2, serves: $0, method: $CALL}
  - {call: get|post|put|patch|delete, bare: true, when: {$0: '^\{function\}$'}, serves: /, method: $CALL}
