id: SW-REQ-322
status: approved
description: >-
    Positions of different kinds or frames shall be distinct types, whose mixing fails under a
    type checker and at run time.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
