id: SW-REQ-867
status: approved
description: >-
    A next step that is about one item shall name that item in each command that it suggests.
component: engine
traces:
    satisfies:
        - SYS-REQ-003
