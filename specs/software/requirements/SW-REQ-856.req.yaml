id: SW-REQ-856
status: approved
description: >-
    A requirement that names an unknown verification method shall not count as verified.
component: project
traces:
    satisfies:
        - SYS-REQ-004
