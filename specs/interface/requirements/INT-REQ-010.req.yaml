id: INT-REQ-010
status: approved
description: >-
    The decorator shall make a check whose id is the function's name, and which runs at the
    stage and default severity that it declares.
component: api
interface:
    caller: checks
    callee: api
    type: function_call
    signature: "@check(stage, severity)"
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/api/definition.py:check
