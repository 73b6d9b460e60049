# Clients of brokers that no pattern describes. They are named, so that they hide nothing.
libraries: [
  client-sqs, client-sns, client-eventbridge, client-kinesis, service/sqs, service/sns, services.sqs, services.sns,
  cloud.sqs, Amazon.SQS, Amazon.SimpleNotificationService, google-cloud/pubsub, go/pubsub, cloud.pubsub, import pubsub_v1,
  Cloud.PubSub, azure/service-bus, azservicebus, azure.servicebus, messaging.servicebus, Messaging.ServiceBus,
  azure/event-hubs, azure.eventhub, Messaging.EventHubs, paho, MQTTnet, "'mqtt'", '"mqtt"', pulsar, rocketmq, go-nsq,
  /watermill, axonframework, eventuate, stompit,
]
patterns: []
