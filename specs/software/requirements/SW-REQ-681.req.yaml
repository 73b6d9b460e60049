id: SW-REQ-681
status: approved
description: >-
    The comparison of two versions of an operation shall report each change, as breaking where
    a request narrows or a response widens, and as undecided where it cannot tell.
component: project
traces:
    satisfies:
        - SYS-REQ-006
