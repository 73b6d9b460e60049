id: INT-REQ-030
status: approved
description: >-
    A project shall be the same whichever cache the command line gives it: cold, warm or none.
component: project
interface:
    caller: cli
    callee: project
    type: function_call
    signature: read_project(root, cache, test_reports) -> Project
traces:
    satisfies:
        - SYS-REQ-012
    implemented_by_extra:
        - proofaudit/project/load.py:read_project
