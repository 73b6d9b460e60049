id: INT-REQ-021
status: approved
description: >-
    A result of the citations library shall hold all that its report needs, so that a saved
    result reads the same as a fresh one.
component: citations
interface:
    caller: reports
    callee: citations
    type: function_call
    signature: EvalResult.from_json(text) -> EvalResult
traces:
    satisfies:
        - SYS-REQ-007
    implemented_by_extra:
        - proofaudit/citations/result.py:EvalResult
