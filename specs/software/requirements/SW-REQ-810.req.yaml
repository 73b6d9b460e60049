id: SW-REQ-810
status: approved
description: >-
    The audit shall give each finding a cause: itself, a fact that it shares with others, or that of the findings that it follows from.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
