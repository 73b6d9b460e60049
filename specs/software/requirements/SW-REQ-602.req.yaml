id: SW-REQ-602
status: approved
description: >-
    A pass shall not count if the code of its test file, or of a file that implements its
    requirement, changed after the report was made.
component: project
traces:
    satisfies:
        - SYS-REQ-004
