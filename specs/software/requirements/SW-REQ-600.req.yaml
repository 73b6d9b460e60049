id: SW-REQ-600
status: approved
description: >-
    Each failed case of a test report shall fail its test, fail the tests of the group around
    it, or be reported as a failure that could not be placed.
component: project
traces:
    satisfies:
        - SYS-REQ-004
