id: SW-REQ-863
status: approved
description: >-
    An audit with a base revision shall warn of each unreviewed use of an API in an unpinned
    repository, and count a break there as new.
component: project
traces:
    satisfies:
        - SYS-REQ-006
