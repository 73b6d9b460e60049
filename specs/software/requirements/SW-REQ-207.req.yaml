id: SW-REQ-207
status: approved
description: >-
    The control document check shall report each live contract that lacks a caller, callee or
    signature, or whose parties the configured document does not name.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
