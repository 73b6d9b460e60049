id: SW-REQ-862
status: approved
description: >-
    The comparison of APIs shall report an earlier sunset date or a lower stability level as
    undecided.
component: project
traces:
    satisfies:
        - SYS-REQ-006
