id: SW-REQ-108
status: approved
description: >-
    tests_pass shall report a failed test as an error, and a skipped test or one with no result as
    a warning.
component: checks
traces:
    satisfies:
        - SYS-REQ-004
