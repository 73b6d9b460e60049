id: SW-REQ-866
status: approved
description: >-
    At a terminal, a row of a table that is too wide shall be broken between its columns.
component: reports
traces:
    satisfies:
        - SYS-REQ-003
