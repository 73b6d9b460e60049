id: SW-REQ-868
status: approved
description: >-
    Moving the links of a requirement whose supersession is on record shall need no author and no
    reason.
component: cli
traces:
    satisfies:
        - SYS-REQ-003
