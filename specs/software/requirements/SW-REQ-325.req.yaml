id: SW-REQ-325
status: approved
description: >-
    The default judge shall need no download, shall see numbers, negation and identifiers, and
    shall not fail code for sharing few words with its claim.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
