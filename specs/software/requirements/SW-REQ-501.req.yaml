id: SW-REQ-501
status: approved
description: >-
    Import shall account for each item and link that it reads as written, or as left out with a
    reason.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
