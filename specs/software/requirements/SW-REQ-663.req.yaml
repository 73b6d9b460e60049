id: SW-REQ-663
status: approved
description: >-
    Where components are declared, the audit shall report each caller or callee of a live
    contract that is none of them.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
