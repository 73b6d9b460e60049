id: SW-REQ-202
status: approved
description: >-
    The coverage check shall report each known operation between two components, or else each
    pair, that no live contract covers, with a call site.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
