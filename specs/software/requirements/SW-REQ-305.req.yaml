id: SW-REQ-305
status: approved
description: >-
    The result shall give each failed citation a type, a reason and an action, and shall never
    count an unjudged citation as supported.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
