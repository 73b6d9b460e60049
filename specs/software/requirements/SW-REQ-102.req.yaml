id: SW-REQ-102
status: approved
description: >-
    An entry of traces.*_extra shall link to a file or symbol inside the project, or be recorded
    as broken.
component: project
traces:
    satisfies:
        - SYS-REQ-004
