id: SYS-REQ-007
status: approved
description: >-
    The auditor shall check the path and line citations in prose, and repair those that
    certainly moved.
traces:
    satisfies:
        - STK-REQ-005
