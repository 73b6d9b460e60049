id: SW-REQ-323
status: approved
description: >-
    The contract helper shall fail when a citation of a known answer resolves to a span that
    does not hold it.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
