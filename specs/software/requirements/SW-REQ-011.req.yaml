id: SW-REQ-011
status: approved
description: >-
    Text that users wrote shall reach a terminal or CI log with no escape code or runner command
    in force.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
