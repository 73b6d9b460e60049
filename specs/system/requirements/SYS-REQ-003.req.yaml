id: SYS-REQ-003
status: approved
description: >-
    The auditor shall create, supersede and retire requirements without changing anything else.
traces:
    satisfies:
        - STK-REQ-002
