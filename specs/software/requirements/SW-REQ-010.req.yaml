id: SW-REQ-010
status: approved
description: >-
    A waiver shall set aside only the findings in its scope until it expires, and be reported
    once it is stale.
component: engine
traces:
    satisfies:
        - SYS-REQ-010
