id: SW-REQ-779
status: approved
description: >-
    A change to a reviewed old file's statements outside any function or type shall be reported
    until a row of that file is reviewed again.
component: project
traces:
    satisfies:
        - SYS-REQ-004
