id: INT-REQ-016
status: approved
description: >-
    A project shall give every link to a requirement with its file and key path, so that an edit
    can repoint each one.
component: project
interface:
    caller: edits
    callee: project
    type: function_call
    signature: Project.links_to(identifier) -> list[Link]
traces:
    satisfies:
        - SYS-REQ-003
    implemented_by_extra:
        - proofaudit/project/project.py:Project.links_to
