id: INT-REQ-024
status: approved
description: >-
    An import shall see the project as it stands on disk, so that importing the same source
    again changes nothing.
component: project
interface:
    caller: exchange
    callee: project
    type: function_call
    signature: read_project(root, cache) -> Project
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/project/load.py:read_project
