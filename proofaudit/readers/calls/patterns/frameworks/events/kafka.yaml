# Spring Kafka, the Java and .NET clients, kafka-python, aiokafka, confluent-kafka, KafkaJS, Sarama, kafka-go and rdkafka.
clues: [afka, sarama, kgo]
libraries: [kafka, Confluent.Kafka, /sarama, franz-go]
patterns:
  - {call: KafkaListener, consumes: [$topics, $0]}
  - {call: ProducerRecord, bare: true, publishes: $0}
  - {call: ProducerMessage, publishes: $Topic}
  - {call: Message|Writer|WriterConfig|Record, on: kafka|kgo, publishes: [$Topic, $TopicPartition.Topic]}
  - {call: ReaderConfig, consumes: [$Topic, $GroupTopics]}
  - {call: ConsumePartition|SubscribeTopics, consumes: $0}
  - {call: ConsumeTopics|(AIO)?KafkaConsumer, unless: {$0: '(?i)^\{\w*(prop|conf|setting|…)'}, consumes: $ALL}
  - {call: Consume, on: sarama.*|.*/sarama, arguments: 3, consumes: $1}
  - {call: to, on: FutureRecord|BaseRecord, publishes: $0}
  - {call: 'send|send_and_wait|[pP]roduce(Async)?', on: '(?i)\w*(producer|kafkatemplate)\w*', unless: {$0.CALL: ProducerRecord|^Message$, $0.CALLS: ^to$}, publishes: [$0.topic, $topic, $0]}
  - {call: '[sS]ubscribe', on: '(?i)\w*consumer\w*', consumes: [$0.topics, $0.topic, $topics, $0]}
  - {call: subscribe, bare: true, consumes: $0}
  - {call: stream|table, on: StreamsBuilder, consumes: $0}
  - {call: setHeader, when: {$0: '^\{TOPIC\}$'}, publishes: $1}
  - {call: to, when: {$CHAIN: ^(stream|table|toStream)$}, publishes: $0}
  - {call: subscription, on: ReceiverOptions, consumes: $0}
