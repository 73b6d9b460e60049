id: SW-REQ-136
status: approved
description: >-
    The audit shall report each live id that HEAD or the base had and the working tree has not,
    and say when it had no base.
component: checks
traces:
    satisfies:
        - SYS-REQ-005
