id: SW-REQ-206
status: approved
description: >-
    The witness check shall report each live contract that has no integration witness or, given
    a test report, none that passed or one that failed.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
