id: SW-REQ-324
status: approved
description: >-
    Comparing two evaluations shall fail when any metric falls beyond the tolerance, and
    sampling one shall draw the same citations for the same seed.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
