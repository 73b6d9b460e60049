id: INT-REQ-043
status: approved
description: >-
    The engine shall give a validation report each example's outcome, and say itself whether that
    outcome holds.
component: engine
interface:
    caller: reports
    callee: engine
    type: function_call
    signature: Trial.holds -> bool
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/engine/qualify/trials.py:Trial
