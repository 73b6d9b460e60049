id: SW-REQ-642
status: approved
description: >-
    The program shall report each event that one component publishes and another consumes, with
    the publisher as the caller.
component: project
traces:
    satisfies:
        - SYS-REQ-006
