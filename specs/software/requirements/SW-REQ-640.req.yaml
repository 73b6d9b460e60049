id: SW-REQ-640
status: approved
description: >-
    The program shall find the routes that a component's code serves, with the prefixes of their
    routers, groups and controllers, and shall say where it could not see them all.
component: project
traces:
    satisfies:
        - SYS-REQ-006
