id: INT-REQ-013
status: approved
description: >-
    A base revision shall reach the engine as a project of its own, and leave the working tree
    and the index as they were.
component: project
interface:
    caller: engine
    callee: project
    type: function_call
    signature: snapshot(project, commit) -> Project | None
traces:
    satisfies:
        - SYS-REQ-010
    implemented_by_extra:
        - proofaudit/project/snapshot.py:snapshot
