# Calls that build a text, or hand one on.
patterns:
  - {call: '%', formats: $RECEIVER}
  - {call: /, gives: $RECEIVER/$0}
  - {call: formatted, formats: $RECEIVER}
  - {call: format, bare: false, unless: {$RECEIVER: '^\{\w*\}$'}, formats: $RECEIVER}
  - {call: '[fF]ormat|[sS]printf', formats: $0}
  - call: (?i)(combine|join|concat)_?(ur[il]|path)s?|(ur[il]|path)_?(combine|join|concat)
    unless: {$RECEIVER: '/'}
    gives: $JOINED
  - {call: '[jJ]oin|Combine', on: (?i)path|url|uri|file, gives: $JOINED}
  - {call: '[cC]oncat', on: '[sS]tring', arguments: 2, gives: [$0$1$2$3, $0$1$2, $0$1]}
  - {call: concat|append|Append|push_str, bare: false, gives: [$RECEIVER$0$1$2, $RECEIVER$0$1, $RECEIVER$0]}
  - {call: path|pathSegment|JoinPath|AppendPathSegments?|addPathSegments?, bare: false, arguments: 1, gives: $RECEIVER/$JOINED}
  - {call: nameof, bare: true, gives: $0.NAME}
  - {call: URL, arguments: 2, gives: $1/$0}
  - {call: Uri, arguments: 2, unless: {$1: Absolute|Relative}, gives: $0/$1}
  - {call: URL, when: {$Path: ''}, gives: ['http://$Host/$Path', $Path]}
  - call: UR[IL]|Ur[il]|UriBuilder|String|StringBuilder|str|string|encodeURI|EscapeUriString|base_path|Some|Ok|new|(New)?Topic|Queue|\w+Exchange
    arguments: 1
    bare: true
    gives: $0
  - {call: 'create|[pP]arse|from|new|of|valueOf', on: 'UR[IL]|Ur[il]|url|net/url|String|HttpUrl', gives: $0}
  - {call: 'from(Http)?(Url|Uri|UriString|Path)|toPathString|Trim(Right|Left|Suffix|Prefix|Space)|[rl]?trim', arguments: 1, gives: $0}
  - {call: 'listOf|setOf|arrayOf|asList|singleton(List)?|vec|array', gives: $ALL}
  - {call: of, on: List|Set, gives: $ALL}
  - {call: unwrap_or|orElse|getOrElse, gives: $RECEIVER, default: $0}
  - call: (?i)(to_?)?(upper|lower)_?(case|invariant)?|to_?(s|str|string|owned|uri|url|uristring)|string|as_(str|ref)|into|clone|unwrap(_or_else)?|expect|parse|[lr]?strip|trim(start|end)?|chomp|freeze|replace(all)?|build(andexpand)?|expand|encode|queryparams?|setqueryparams?
    bare: false
    gives: $RECEIVER
