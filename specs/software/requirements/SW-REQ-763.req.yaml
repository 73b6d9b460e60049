id: SW-REQ-763
status: approved
description: >-
    The auditor shall run the failing and the passing example of every check on request, report
    each result with the versions in use, and fail if one does not hold.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
