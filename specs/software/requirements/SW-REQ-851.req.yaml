id: SW-REQ-851
status: approved
description: >-
    Where a moved citation does not fit its new lines, the fix command shall rewrite neither it nor a
    citation written with it that no name or quote of its own bears out.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
