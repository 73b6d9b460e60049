id: INT-REQ-006
status: approved
description: >-
    The citations library shall judge the citations of the documents that a project names, and
    place each failure by its path from the project's root.
component: citations
interface:
    caller: project
    callee: citations
    type: function_call
    signature: evaluate(survey, cache) -> EvalResult
traces:
    satisfies:
        - SYS-REQ-007
    implemented_by_extra:
        - proofaudit/citations/prose/evaluation.py:evaluate
