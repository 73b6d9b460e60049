id: SYS-REQ-005
status: approved
description: The auditor shall record reviews, and show what a later change made suspect.
traces:
    satisfies:
        - STK-REQ-001
