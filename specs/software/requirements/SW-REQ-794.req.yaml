id: SW-REQ-794
status: approved
description: >-
    A marker that names an item of another repository shall link to it, from either side of the
    border.
component: project
traces:
    satisfies:
        - SYS-REQ-004
