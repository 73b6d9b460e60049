id: SYS-REQ-004
status: approved
description: >-
    The auditor shall link requirements to code and tests, and count a requirement verified only
    by a test that passed.
traces:
    satisfies:
        - STK-REQ-001
