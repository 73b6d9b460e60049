id: SW-REQ-722
status: approved
description: >-
    A citation of a symbol by name shall fail when its file does not have that symbol.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
