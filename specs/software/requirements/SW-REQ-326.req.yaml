id: SW-REQ-326
status: approved
description: >-
    The entailment judge shall reject a span that contradicts its claim.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
