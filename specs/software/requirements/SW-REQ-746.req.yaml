id: SW-REQ-746
status: approved
description: >-
    A trend over saved evaluations shall fail on a steady fall of a rate, overall or under a
    tag, and shall seldom fail on a flat series.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
