clues: [redis, Redis]
patterns:
  - {call: Publish, on: &redis '(?i).*redis.*', arguments: 3, when: {$FILE: \.go$}, publishes: $1}
  - {call: P?Subscribe, on: *redis, arguments: 2, when: {$FILE: \.go$}, consumes: $REST}
  - {call: '[pP]ublish(Async)?|convertAndSend', on: *redis, arguments: 2, publishes: $0}
  - {call: 'p?[sS]ubscribe(Async)?', on: *redis, unless: {$0: '^\{function\}$', $FILE: \.(java|kt)$}, consumes: $0}
  - {call: addMessageListener, arguments: 2, consumes: $1.0}
