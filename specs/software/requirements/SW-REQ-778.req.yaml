id: SW-REQ-778
status: approved
description: >-
    A mirror shall fail the audit while fewer of its rows are ported or dropped than its floor
    asks for.
component: checks
traces:
    satisfies:
        - SYS-REQ-005
