id: SW-REQ-864
status: approved
description: >-
    An audit with a base revision shall say how many known findings involve an unpinned repository.
component: engine
traces:
    satisfies:
        - SYS-REQ-006
