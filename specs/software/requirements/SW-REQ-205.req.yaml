id: SW-REQ-205
status: approved
description: >-
    The staleness check shall tell a contract's files that changed since their last review from
    those never reviewed, and never count a contract with no file as clean.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
