id: SW-REQ-662
status: approved
description: >-
    The near-duplicate check shall warn of live contracts of one caller that mean the same
    operation, however each is spelled, and say why they are the same.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
