id: SW-REQ-761
status: approved
description: >-
    Each rule of proof.yaml shall be a check of its own, which says so when it names something
    unknown or matches nothing.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
