id: SW-REQ-204
status: approved
description: >-
    The near-duplicate check shall group live contracts that differ only in spelling, and never
    repeat an exact group.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
