languages: [javascript, typescript, tsx]
manifest: '"next"'
clues: [basePath]
patterns:
  - {call: '\{\}', when: {$FILE: 'next\.config', $basePath: ''}, prefix: $basePath, everywhere: true}
  - file: (?:^|/)app/((?:.*/)?)route\.[jt]sx?$
    serves: /$1
    method: (?:function|const|\bas)\s+(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b
  - {file: '(?:^|/)app/((?:.*/)?)page\.[jt]sx?$', serves: /$1, default: GET}
  - file: (?:^|/)pages/(api/.*)\.[jt]sx?$
    serves: /$1
    method: case\s+['"](?:GET|POST|PUT|PATCH|DELETE)['"]
  - {file: '(?:^|/)pages/((?!_|404|500).*)\.[jt]sx?$', serves: /$1, default: GET}
