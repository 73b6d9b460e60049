# Calls that look up a setting or an environment variable.
patterns:
  - call: (?i)(must_?)?(get_?|lookup_?|read_?)?env(_?var(iable)?|ironment_?variable)?(_?(or|with)_?(default|else)|_?str(ing)?)?
    arguments: 1
    setting: $0
    default: [$1, $default]
  - call: get|fetch|var|getOrThrow|getOrDefault|str|(Get|get)(String|Value|Property|RequiredProperty|RequiredValue|Section|ConnectionString)|\[key\]
    on: (?i)_*(env|environ|environment|getenv|system|viper|i?config\w*)
    setting: $0
    default: [$1, $default]
  - {call: config, bare: true, when: {$0: '^[\w.]+$'}, setting: $0, default: [$1, $default]}
  - {call: Value, gives: [$0, $value], when: {$0: .}, bare: true}
  - {call: ConfigProperty, setting: $name, default: $defaultValue}
  - {call: String, on: flag|pflag, arguments: 3, setting: $0, default: $1}
