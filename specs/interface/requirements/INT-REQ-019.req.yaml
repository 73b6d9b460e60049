id: INT-REQ-019
status: approved
description: >-
    A project shall give reports one row for each requirement, with its parents, its code and
    its tests.
component: project
interface:
    caller: reports
    callee: project
    type: function_call
    signature: matrix(project) -> tuple[Row, ...]
traces:
    satisfies:
        - SYS-REQ-004
    implemented_by_extra:
        - proofaudit/project/results/matrix.py:matrix
