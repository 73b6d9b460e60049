# NestJS's microservices, JMS, Spring Cloud Stream, MicroProfile, FastStream and Dapr.
clues: ['@nestjs/microservices', Jms, '@Incoming', '@Outgoing', '@Channel', StreamBridge, function.Consumer, function.Function, function.Supplier, Dapr, dapr, faststream]
patterns:
  - {call: EventPattern|MessagePattern, consumes: [$0.cmd, $0]}
  - {call: emit|send, on: Client(Proxy|Kafka|RMQ|Nats), publishes: [$0.cmd, $0]}
  - {call: JmsListener, consumes: $destination}
  - {call: convertAndSend|send, on: '[jJ]msTemplate', arguments: 2, publishes: $0}
  - {call: Incoming, marks: function, consumes: $0, through: 'mp.messaging.incoming.${0}.topic'}
  - {call: Outgoing|Channel, publishes: $0, through: 'mp.messaging.outgoing.${0}.topic'}
  - {call: send, on: '[sS]treamBridge', when: {$0: '-out-\d+$'}, publishes: $0, through: 'spring.cloud.stream.bindings.${0}.destination', default: $HINT}
  - {call: send, on: '[sS]treamBridge', publishes: $0, through: 'spring.cloud.stream.bindings.${0}.destination'}
  - {call: Bean, marks: function, consumes: $FUNCTION, through: 'spring.cloud.stream.bindings.${FUNCTION}-in-0.destination', guess: true}
  - {call: Bean, marks: function, publishes: $FUNCTION, through: 'spring.cloud.stream.bindings.${FUNCTION}-out-0.destination', guess: true}
  - {call: PublishEventAsync|publishEvent|publish_event, on: '(?i)\w*dapr\w*', arguments: 3, publishes: $1}
  - {call: Topic, marks: function, consumes: [$1, $name]}
  - {call: subscriber, marks: function, consumes: [$0, $queue, $subject]}
  - {call: publisher, on: &broker '(?i)\w*(broker|router)', publishes: [$0, $queue, $subject]}
  - {call: publish, on: *broker, publishes: [$topic, $queue, $subject, $channel, $1]}
