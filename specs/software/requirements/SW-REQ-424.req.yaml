id: SW-REQ-424
status: approved
description: >-
    The HTML report shall give each view, filter and requirement an address of its own.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
