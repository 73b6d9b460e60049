id: SW-REQ-770
status: approved
description: >-
    The ledger of a mirror shall pair each function and type of the old side with its port by
    marker, decision or name, say which, and pair none where several fit.
component: project
traces:
    satisfies:
        - SYS-REQ-005
