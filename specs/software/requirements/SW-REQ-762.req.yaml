id: SW-REQ-762
status: approved
description: >-
    The auditor shall read known issues, risks and problem reports as items, and report a
    review date that has passed.
component: checks
traces:
    satisfies:
        - SYS-REQ-002
