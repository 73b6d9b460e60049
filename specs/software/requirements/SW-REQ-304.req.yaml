id: SW-REQ-304
status: approved
description: >-
    A citation shall fail if the symbol that its sentence ties to it is neither in the cited
    range nor around it.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
