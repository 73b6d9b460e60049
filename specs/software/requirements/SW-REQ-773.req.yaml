id: SW-REQ-773
status: approved
description: >-
    A capture shall keep the output and exit status of a program for each input, and shall mark a
    case that did not finish in time.
component: edits
traces:
    satisfies:
        - SYS-REQ-004
