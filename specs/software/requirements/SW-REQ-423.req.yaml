id: SW-REQ-423
status: approved
description: >-
    When a part of the HTML report cannot be worked out, the report shall say so and keep its
    other parts.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
