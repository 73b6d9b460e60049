id: SW-REQ-306
status: approved
description: >-
    The fix command shall rewrite only citations that certainly moved, and a second run shall
    change nothing.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
