id: SW-REQ-664
status: approved
description: >-
    Where all of a caller's code was seen, the audit shall report each of its live contracts that
    no call uses.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
