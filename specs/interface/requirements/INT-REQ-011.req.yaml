id: INT-REQ-011
status: approved
description: >-
    A check that raises Skip shall be reported as skipped with its reason, and never as passed.
component: api
interface:
    caller: engine
    callee: api
    type: function_call
    signature: raise Skip(reason)
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/api/definition.py:Skip
