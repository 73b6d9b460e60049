id: SYS-REQ-001
status: approved
description: >-
    The auditor shall read projects in the Proof format unchanged, and report every file that it
    cannot read as meant.
traces:
    satisfies:
        - STK-REQ-001
