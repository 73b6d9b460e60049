clues: [nats, NATS, Nats]
libraries: [nats-io/, io.nats., NATS.Client, NATS.Net, "'nats'", '"nats"', import nats, from nats, node-nats-streaming, async_nats]
patterns:
  - {call: Publish|Request, arguments: 3, when: {$0: '(?i)^\{(ctx|context|background)'}, on: &nats '(?i)nc|js|\w*(nats|jetstream|stan|conn|connection|dispatcher)\w*|.*/nats\.go.*', publishes: $1}
  - {call: '[pP]ublish(Async)?|[rR]equest(Async)?', on: *nats, publishes: [$subject, $0]}
  - {call: '(Queue|Chan|Pull)?[sS]ubscribe(Sync|Async)?|pull_subscribe', on: *nats, consumes: [$subject, $0]}
  - {call: Msg, on: nats, publishes: $Subject}
  - {call: ConsumerConfig, consumes: [$FilterSubject, $FilterSubjects, $filter_subject]}
