id: SW-REQ-643
status: approved
description: >-
    The program shall name each request and event that it could not follow, with its line, and
    shall count it in the verdict of interface_coverage.
component: project
traces:
    satisfies:
        - SYS-REQ-006
