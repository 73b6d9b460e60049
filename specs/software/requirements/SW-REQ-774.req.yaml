id: SW-REQ-774
status: approved
description: >-
    Outputs shall be compared as data, without the configured paths and patterns and within the
    tolerance, and a malformed case shall be named by file and line.
component: project
traces:
    satisfies:
        - SYS-REQ-004
