id: SW-REQ-401
status: approved
description: >-
    A report for a CI service shall give each finding a place inside the repository, by a path
    from its top.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
