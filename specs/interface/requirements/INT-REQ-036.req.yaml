id: INT-REQ-036
status: approved
description: >-
    The llm judge shall send a model's name and its messages as JSON, and the endpoint shall
    answer with the model's text in the first choice.
component: citations
interface:
    caller: citations
    callee: chat-endpoint
    type: http
    signature: POST /v1/chat/completions
traces:
    components: [citations, chat-endpoint]
    satisfies:
        - SYS-REQ-008
    implemented_by_extra:
        - proofaudit/citations/judges/chat.py:ChatEndpoint.complete
