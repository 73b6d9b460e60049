# reqwest and awc.
languages: [rust]
clues: [reqwest, awc, Client]
patterns:
  - {call: get|post|put|patch|delete|head, on: reqwest(\..*)?|awc(\..*)?, arguments: 1, bare: false, requests: $0, method: $CALL}
  - {call: get|post|put|patch|delete|head, when: {$CHAIN: ^send}, arguments: 1, requests: $0, method: $CALL}
  - {call: request, when: {$CHAIN: ^send}, arguments: 2, requests: $1, method: $0}
