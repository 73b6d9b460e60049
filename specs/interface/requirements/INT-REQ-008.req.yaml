id: INT-REQ-008
status: approved
description: >-
    A fact shall be computed once for a project, however many checks ask for it, and not at all
    if none does.
component: project
interface:
    caller: api
    callee: project
    type: function_call
    signature: "@fact compute(project) -> T"
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/project/project.py:fact
