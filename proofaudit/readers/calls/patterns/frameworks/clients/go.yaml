# net/http and Resty.
languages: [go]
clues: [http.Get, http.Post, http.Head, NewRequest, lient.Get, lient.Post, http.Client, resty]
patterns:
  - {call: NewRequest, on: &http net/http|.*retryablehttp, arguments: 2, requests: $1, method: $0}
  - {call: NewRequestWithContext, requests: $2, method: $1}
  - {call: Get|Post|PostForm|Head, on: net/http|http\.(Default)?Client, requests: $0, method: $CALL}
  - {call: SetBaseURL|SetHostURL, base: $0}
  - {call: Get|Post|Put|Patch|Delete|Head, when: {$CHAIN: ^R$}, requests: $0, method: $CALL}
