id: INT-REQ-031
status: approved
description: >-
    The citations library shall return the new content of each document whose citations moved,
    and leave the writing to its caller.
component: citations
interface:
    caller: cli
    callee: citations
    type: function_call
    signature: plan_fixes(survey) -> Fixes
traces:
    satisfies:
        - SYS-REQ-007
    implemented_by_extra:
        - proofaudit/citations/prose/fixes.py:plan_fixes
