id: SW-REQ-601
status: approved
description: >-
    tests_pass shall leave the audit incomplete if a configured report is absent, is cut short
    or shows no test.
component: checks
traces:
    satisfies:
        - SYS-REQ-004
