id: SW-REQ-766
status: approved
description: >-
    A recorded verdict of an inspection, analysis or demonstration shall verify a requirement only
    while it passed and neither the requirement nor the evidence has changed.
component: project
traces:
    satisfies:
        - SYS-REQ-004
