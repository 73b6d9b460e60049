id: SW-REQ-641
status: approved
description: >-
    The program shall report each HTTP request that one component makes of another under the
    route that the callee serves, and no request that fits several routes alike.
component: project
traces:
    satisfies:
        - SYS-REQ-006
