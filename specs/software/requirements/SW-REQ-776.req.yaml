id: SW-REQ-776
status: approved
description: >-
    The markers of the old side of a mirror, and of the tests that lie beside it, shall not count
    for coverage.
component: project
traces:
    satisfies:
        - SYS-REQ-004
