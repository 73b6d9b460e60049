id: SW-REQ-006
status: approved
description: >-
    Superseding shall write the lifecycle record, refuse an unsound replacement, and on request
    repoint live links without making a cycle.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
