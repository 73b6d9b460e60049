# net/http, gorilla/mux, chi, gin, Echo, Fiber and httprouter.
languages: [go]
clues: [Handle, .GET(, .POST(, .PUT(, .DELETE(, .PATCH(, .Group(, .Route(, .Mount(, .Methods(, PathPrefix, go-chi, gofiber]
patterns:
  - {call: Route|Group, when: {$1: '^\{function\}$'}, on: chi\..*|.*go-chi.*|fiber\..*|.*gofiber.*, of: $1, prefix: $0}
  - {call: Group, when: {$0: '^\{function\}$'}, of: $0, prefix: ''}
  - {call: PathPrefix, when: {$CHAIN: ^Methods$}, serves: $0/*, method: $Methods().ALL}
  - {call: Group|PathPrefix, prefix: $0}
  - {call: Mount, of: $1, prefix: $0, guess: true}
  - {call: StripPrefix, of: $1, prefix: $0, guess: true}
  - {call: Handle|HandleFunc|Method|MethodFunc|Handler|HandlerFunc|Add, arguments: 3, when: {$0: '(?i)^\{?(method)?(get|post|put|patch|delete)'}, serves: $1, method: $0}
  - {call: Handle|HandleFunc, arguments: 2, when: {$0: '/|^$|(?i:path|route|url)'}, unless: {$1.CALL: StripPrefix|FileServer}, serves: $0, method: $Methods().ALL}
  - {call: Path, when: {$CHAIN: ^Handler}, serves: $0, method: $Methods().ALL}
  - {call: GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any, arguments: 2, bare: false, serves: $0, method: $CALL}
  - {call: Get|Post|Put|Patch|Delete|Head|Options|All, arguments: 2, on: chi\.(Router|Mux)|.*go-chi.*|fiber\.(App|Router)|.*gofiber.*, when: {$0: '/|^$|^:'}, serves: $0, method: $CALL}
