id: SW-REQ-760
status: approved
description: >-
    The graph shall hold items of every declared type and links of every declared kind, and
    report a link of any kind that dangles or is not followed.
component: readers
traces:
    satisfies:
        - SYS-REQ-002
