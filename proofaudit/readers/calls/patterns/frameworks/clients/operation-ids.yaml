# Clients that are generated from an OpenAPI file in `provides`, by the names of their methods.
clues: [<operationId>]
patterns:
  - call: (?i)(<operationId>)_?(async|raw|with_?(http_?info|response))?
    on: (?i)\w*(api|client)
    operation: $CALL
    guess: true
