id: INT-REQ-038
status: approved
description: >-
    The model shall give the graph each link with its kind and the place where it was written.
component: model
interface:
    caller: graph
    callee: model
    type: function_call
    signature: Link
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/model/requirement.py:Link
