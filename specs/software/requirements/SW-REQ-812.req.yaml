id: SW-REQ-812
status: approved
description: >-
    The default audit shall show a warning that follows from another under that one, and a fact that many findings share as one entry.
component: reports
traces:
    satisfies:
        - SYS-REQ-008
