id: SW-REQ-209
status: approved
description: >-
    The control document shall show every live contract and a diagram, keep users' text as
    text, and change only when a contract does.
component: reports
traces:
    satisfies:
        - SYS-REQ-006
