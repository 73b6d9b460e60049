# ASP.NET Core's controllers and minimal APIs.
languages: [c_sharp]
clues: ['[Http', '[Route', ', Route', .MapGet, .MapPost, .MapPut, .MapPatch, .MapDelete, .MapMethods, .MapGroup, .Map(, ControllerRoute]
rooted: '~/'
tokens: {'[controller]': '${CLASS|-Controller}', '[action]': '${FUNCTION|-Async}'}
patterns:
  - {call: Route|RoutePrefix, marks: class, prefix: [$0, $template]}
  - {call: Route, marks: function, when: {$0: ^/}, serves: ~$0, method: $SIBLINGS}
  - {call: Route, marks: function, serves: $0, method: $SIBLINGS}
  - {call: &verb Http(Get|Post|Put|Patch|Delete|Head|Options), marks: function, when: {$0: ^/}, serves: ~$0, method: $CALL}
  - {call: *verb, marks: function, arguments: 1, serves: $0, method: $CALL}
  - {call: *verb, marks: function, when: {$ANNOTATIONS: '^Route|ApiController|Base'}, unless: {$SIBLINGS: ^Route$}, serves: /, method: $CALL}
  - {call: MapGroup, prefix: $0}
  - {call: Map(Get|Post|Put|Patch|Delete), arguments: 2, serves: $0, method: $CALL}
  - {call: MapMethods, serves: $0, method: $1}
  - {call: Map, arguments: 2, when: {$0: ^/}, serves: $0}
  - {call: Map\w*ControllerRoute, hides: routes are made by convention from the names of controllers}
