languages: [ruby]
clues: [inatra, 'Grape::API']
patterns:
  - {call: namespace, bare: true, arguments: 2, of: $LAST, prefix: $0}
  - {call: get|post|put|patch|delete|options, bare: true, arguments: 2, serves: $0, method: $CALL}
