id: SW-REQ-504
status: approved
description: >-
    Import shall read a spreadsheet as people save it, or refuse it with the line and the cause.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
