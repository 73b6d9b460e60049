id: SYS-REQ-010
status: approved
description: >-
    The auditor shall set aside findings that are waived or older than a base revision, and keep
    them visible.
traces:
    satisfies:
        - STK-REQ-003
