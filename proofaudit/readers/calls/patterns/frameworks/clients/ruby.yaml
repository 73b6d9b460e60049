# Net::HTTP, Faraday, HTTParty, RestClient and http.rb.
languages: [ruby]
clues: [HTTP, Faraday, RestClient]
patterns:
  - {call: new, on: Faraday, base: [$url, $0]}
  - {call: base_uri, of: $CLASS, base: $0}
  - {call: new, on: Get|Post|Put|Patch|Delete, requests: $0, method: $RECEIVER}
  - {call: get|post|put|patch|delete|get_response|post_form, on: HTTP|Faraday|HTTParty|RestClient, arguments: 1, requests: $0, method: $CALL}
  - {call: get|post|put|patch|delete, when: {$CLASS: ''}, requests: $0, method: $CALL, guess: true}
