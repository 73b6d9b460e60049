# The endpoints of Redux Toolkit's RTK Query.
languages: [javascript, typescript, tsx]
clues: [createApi, injectEndpoints]
patterns:
  - {call: createApi, of: $0.endpoints, base: $0.baseQuery.0.baseUrl}
  - call: query|mutation|infiniteQuery
    on: build(er)?
    requests: [$0.query.RESULT.url, $0.query.RESULT]
    method: [$0.query.RESULT.method, GET]
