id: SW-REQ-100
status: approved
description: >-
    The marker reader shall take markers from comments only, in every form of the format, and tie
    each to its symbol and to a digest of that symbol's code.
component: readers
traces:
    satisfies:
        - SYS-REQ-004
