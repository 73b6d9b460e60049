id: SW-REQ-621
status: approved
description: >-
    A stage in which no check ran shall not be cleared.
component: model
traces:
    satisfies:
        - SYS-REQ-002
