id: SYS-REQ-012
status: approved
description: The auditor shall reuse earlier work without changing any result.
traces:
    satisfies:
        - STK-REQ-001
