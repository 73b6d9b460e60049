id: SW-REQ-767
status: approved
description: >-
    Renaming a requirement shall change its id in every link, marker and record in one
    transaction, and leave current what was current.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
