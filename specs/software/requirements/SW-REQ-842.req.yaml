id: SW-REQ-842
status: approved
description: >-
    A marker above a test shall link to that test, however its attributes are spread over lines,
    and also where a preprocessor condition stands between them.
component: readers
traces:
    satisfies:
        - SYS-REQ-004
