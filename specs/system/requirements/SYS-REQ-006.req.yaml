id: SYS-REQ-006
status: approved
description: >-
    The auditor shall hold interface contracts against the boundaries, operations and tests of
    the real system.
traces:
    satisfies:
        - STK-REQ-001
