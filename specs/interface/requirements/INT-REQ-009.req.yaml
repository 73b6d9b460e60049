id: INT-REQ-009
status: approved
description: >-
    A check shall get each failed citation as the citations library reports it, with its type of
    failure and the place where it stands.
component: citations
interface:
    caller: api
    callee: citations
    type: function_call
    signature: "EvalResult.failed_citations: tuple[FailedCitation, ...]"
traces:
    satisfies:
        - SYS-REQ-007
    implemented_by_extra:
        - proofaudit/citations/result.py:FailedCitation
