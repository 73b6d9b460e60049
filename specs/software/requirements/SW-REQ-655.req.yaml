id: SW-REQ-655
status: approved
description: >-
    The program shall list as not followed each client of a message broker or a service that a
    component imports and of which it understands no use.
component: project
traces:
    satisfies:
        - SYS-REQ-006
