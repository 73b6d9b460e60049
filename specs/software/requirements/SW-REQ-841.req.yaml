id: SW-REQ-841
status: approved
description: >-
    A failed teardown that pytest reports on one test shall fail each test of the scope that
    its traceback shows.
component: readers
traces:
    satisfies:
        - SYS-REQ-004
