# NestJS's microservices, JMS, MicroProfile and Dapr.
clues: ['@nestjs/microservices', Jms, '@Incoming', '@Outgoing', Dapr, dapr]
patterns:
  - {call: EventPattern|MessagePattern, consumes: [$0.cmd, $0]}
  - {call: emit|send, on: Client(Proxy|Kafka|RMQ|Nats), publishes: [$0.cmd, $0]}
  - {call: JmsListener, consumes: $destination}
  - {call: convertAndSend|send, on: '[jJ]msTemplate', arguments: 2, publishes: $0}
  - {call: Incoming, marks: function, consumes: $0}
  - {call: Outgoing, marks: function, publishes: $0}
  - {call: PublishEventAsync|publishEvent|publish_event, on: '(?i)\w*dapr\w*', arguments: 3, publishes: $1}
  - {call: Topic, marks: function, consumes: [$1, $name]}
