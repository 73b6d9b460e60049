id: INT-REQ-014
status: approved
description: >-
    The readers shall tell the engine whether a path stays in the project once links are
    followed, so that no local plug-in is loaded from outside it.
component: readers
interface:
    caller: engine
    callee: readers
    type: function_call
    signature: is_inside(root, path) -> bool
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/readers/io/text.py:is_inside
