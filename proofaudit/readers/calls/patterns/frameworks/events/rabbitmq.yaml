# pika, aio-pika, amqplib, amqp091-go, the Java, .NET, PHP and Ruby clients, and Spring AMQP.
clues: [amqp, Amqp, AMQP, abbit, pika, Bunny, asic_, asicPublish, asicConsume, sendToQueue]
libraries: [amqp, pika, RabbitMQ.Client, com.rabbitmq, PhpAmqpLib, lapin, kombu]
patterns:
  - {call: basic_publish, when: {$FILE: \.php$}, publishes: $2, exchange: $1}
  - {call: 'basic_publish|[bB]asicPublish(Async)?', publishes: [$routing_key, $routingKey, $1], exchange: [$exchange, $0]}
  - {call: 'basic_consume|[bB]asicConsume(Async)?', consumes: [$queue, $0]}
  - {call: QueueBind, arguments: 5, when: {$FILE: \.go$}, binds: $0, key: $1, exchange: $2}
  - {call: 'queue_bind|[qQ]ueueBind(Async)?|bindQueue', binds: [$queue, $0], exchange: [$exchange, $1], key: [$routing_key, $routingKey, $2]}
  - {call: Publish, arguments: 5, publishes: $1, exchange: $0}
  - {call: PublishWithContext, arguments: 6, publishes: $2, exchange: $1}
  - {call: Consume, arguments: 7, consumes: $0}
  - {call: sendToQueue, publishes: $0}
  - {call: publish, on: declare_exchange|get_exchange, publishes: [$routing_key, $1], exchange: $RECEIVER}
  - {call: publish, when: {$routing_key: ''}, publishes: $routing_key}
  - {call: publish, arguments: 3, on: &channel '(?i)\w*(ch|chan|channel|amqpconnection)(wrapper)?', publishes: $1, exchange: $0}
  - {call: consume|iterator|subscribe, on: declare_queue|queue, consumes: $RECEIVER}
  - {call: consume, on: *channel, consumes: $0}
  - {call: bind, on: declare_queue|queue, binds: $RECEIVER, exchange: [$0, $exchange], key: [$routing_key, $1]}
  - {call: 'convertAndSend|convertSendAndReceive|send', on: &template '(?i)\w*(rabbit|amqp)\w*template', arguments: 3, publishes: $1, exchange: $0}
  - {call: 'convertAndSend|convertSendAndReceive|send', on: *template, arguments: 2, publishes: $0}
  - {call: RabbitListener, consumes: [$queues, $queuesToDeclare, $bindings.value]}
  - {call: QueueBinding, binds: $value, exchange: $exchange, key: $key}
  - {call: bind, on: BindingBuilder, binds: $0, exchange: $to().0, key: $with().0}
  - {call: RabbitSubscribe|RabbitRPC, consumes: $0.routingKey, exchange: $0.exchange}
  - {call: ConsumeWithContext, arguments: 8, consumes: $1}
  - {call: 'createPublisher', publishes: [$0.queue.name, $0.exchange.routingKey], exchange: $0.exchange.name}
  - {call: createConsumer, consumes: [$0.queue.name, $0.queue]}
  - {call: NewSender, arguments: 3, publishes: $1}
  - {call: NewReceiver, arguments: 3, consumes: $1}
