# A queue or an exchange stands for its name.
patterns:
  - {call: 'QueueDeclare(Async)?|queueDeclare|queue_declare|assertQueue|declare_queue|declare_exchange|get_exchange|get_queue', gives: [$0, $queue, $name]}
  - {call: queue|fanout|topic|direct, on: create_channel|channel, gives: $0}
  - {call: '(non)?[dD]urable|\w+Exchange|name', on: QueueBuilder|ExchangeBuilder|TopicBuilder, arguments: 1, unless: {$0: '^\{'}, gives: $0}
  - {call: Queue|Exchange, bare: true, gives: [$value, $name]}
