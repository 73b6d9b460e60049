id: SW-REQ-106
status: approved
description: >-
    A live requirement shall count as covered only by a link of its own or through all its live
    children, against a threshold for each level.
component: checks
traces:
    satisfies:
        - SYS-REQ-004
