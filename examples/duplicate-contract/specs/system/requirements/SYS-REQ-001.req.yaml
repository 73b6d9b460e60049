id: SYS-REQ-001
status: approved
description: The shop shall look an account up before it opens a session.
traces:
    satisfies:
        - STK-REQ-001
