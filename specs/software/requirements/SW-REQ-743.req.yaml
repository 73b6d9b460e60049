id: SW-REQ-743
status: approved
description: >-
    Evaluating answers shall not pass where nothing is cited, where a mark looks like a citation
    and was not understood, or where the text of a cited source is absent.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
