id: SW-REQ-307
status: approved
description: >-
    The audit shall check the citations in specs and documentation with no model, and report
    those that moved as one finding for each cited file.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
