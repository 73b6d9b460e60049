id: INT-REQ-004
status: approved
description: >-
    A project shall keep each unreadable file as a Fault with its location, beside the
    requirements that it could read.
component: model
interface:
    caller: project
    callee: model
    type: function_call
    signature: Fault(cause, locations)
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/model/fault.py:Fault
