id: SW-REQ-110
status: approved
description: >-
    The matrix and coverage views shall show each requirement's parents, code, tests and results.
component: reports
traces:
    satisfies:
        - SYS-REQ-004
