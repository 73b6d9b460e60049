id: SW-REQ-777
status: approved
description: >-
    The ledger shall name the unported rows that need no other unported row.
component: project
traces:
    satisfies:
        - SYS-REQ-005
