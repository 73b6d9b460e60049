id: SW-REQ-107
status: approved
description: >-
    On request, the auditor shall list the tests and functions that no requirement is linked to.
component: checks
traces:
    satisfies:
        - SYS-REQ-004
