languages: [java, kotlin]
clues: [ws.rs]
prefix_settings: [quarkus.http.root-path, quarkus.rest.path, quarkus.resteasy.path]
patterns:
  - {call: ApplicationPath, prefix: [$0, $value], everywhere: true}
  - {call: Path, prefix: [$0, $value], when: {$ANNOTATIONS: ^Path$}}
  - {call: GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS, marks: function, unless: {$ANNOTATIONS: RegisterRestClient}, serves: /, method: $CALL}
