id: SW-REQ-742
status: approved
description: >-
    Evaluating answers shall read the native citations of model providers and the records of
    retrieval frameworks, with none of their libraries installed.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
