id: SW-REQ-327
status: approved
description: >-
    The language model judge shall call only an endpoint that the user names, shall honour
    Retry-After, and shall never turn an outage or a malformed reply into a verdict.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
