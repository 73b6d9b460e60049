id: SW-REQ-829
status: approved
description: >-
    The HTML report shall link an id that holds a number sign or a tilde to its item.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
