id: SYS-REQ-009
status: approved
description: >-
    The auditor shall report in the formats of terminals, CI systems and browsers, with users'
    text kept as text.
traces:
    satisfies:
        - STK-REQ-003
