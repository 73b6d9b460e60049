id: SW-REQ-723
status: approved
description: >-
    A citation shall fail when the code block quoted under it does not match the cited lines.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
