id: SW-REQ-827
status: approved
description: >-
    The HTML report shall show loosenings and required blind spots directly under the verdict.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
