id: SW-REQ-624
status: approved
description: >-
    The base revision shall be the same project as the head, wherever its folder lay, and whatever
    submodules, sparse checkout and ignored files it has.
component: project
traces:
    satisfies:
        - SYS-REQ-010
