id: SW-REQ-105
status: approved
description: >-
    Each linked test shall get the result of its own cases, parametrised ones and subtests
    included, and never that of a namesake elsewhere.
component: project
traces:
    satisfies:
        - SYS-REQ-004
