id: SW-REQ-811
status: approved
description: >-
    The audit shall rank its next steps by the number of findings that each clears, with commands that hold no placeholder.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
