id: SW-REQ-135
status: approved
description: >-
    The impact of a change shall list each requirement, symbol and test downstream, in near linear
    time and without recursion.
component: project
traces:
    satisfies:
        - SYS-REQ-005
