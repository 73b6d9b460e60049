# Buses that are keyed by the event's type: MassTransit, NServiceBus, Rebus, EasyNetQ and those written by hand.
languages: [c_sharp, java, kotlin]
clues: [.Publish, .publish, Subscription<, .Subscribe, .subscribe, IConsumer<, Messages<, IntegrationEventHandler<, DistributedEventHandler<, EventAsync(, aiseEvent(, Outbox, us.Send, us.send, Endpoint.Send, ToObject<, Deserialize<, DeserializeObject<]
patterns:
  - {call: 'AddSubscription|Subscribe(Async|Event|Command)?', when: {$TYPE: ''}, consumes: $TYPE}
  - {call: IConsumer|IHandleMessages|IAmStartedByMessages|I(Integration|Distributed)EventHandler, marks: class, consumes: $TYPE}
  - {call: subscribe, on: &bus '(?i)\w*(bus|broker)(client|publisher)?|i?publishendpoint|i?sendendpoint|consumecontext|imessage(session|handlercontext)', consumes: $0, typed: true}
  - {call: '([pP]ublish|[sS]end)(Async)?', on: *bus, publishes: [$TYPE, $0], typed: true}
  - {call: '(?i)\w*publish\w*|(add|save|enqueue|store|raise)\w*(event|outbox)\w*', publishes: [$TYPE, $ALL], typed: true, guess: true}
  - call: ToObject|Deserialize(Object)?
    when: {$FUNCTION: '(?i)(handle|process|on)\w*(message|event)|consume', $TYPE: '^[A-Z][a-z]'}
    consumes: $TYPE
    typed: true
    guess: true
