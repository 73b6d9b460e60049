id: SW-REQ-320
status: approved
description: >-
    Evaluating retrieval answers shall judge each atomic claim against its own citations, report
    present, resolves and correct as separate rates, and report a bad row by line without hiding
    the others.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
