# Symfony's attributes, and the annotations before them.
languages: [php]
clues: [Route(]
patterns:
  - {call: Route, marks: class, prefix: [$0, $path]}
  - {call: Route, marks: function, serves: [$0, $path, /], method: $methods}
