id: SW-REQ-741
status: approved
description: >-
    A judge that declares that it does not understand code shall not vouch for code that was
    edited since it was cited.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
