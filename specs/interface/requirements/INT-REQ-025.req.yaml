id: INT-REQ-025
status: approved
description: >-
    An import shall write only through a plan, which holds every change and touches no file
    until it is applied.
component: edits
interface:
    caller: exchange
    callee: edits
    type: function_call
    signature: Plan.create(path, content)
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/edits/files/plan.py:Plan
