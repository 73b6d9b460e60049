id: SW-REQ-822
status: approved
description: >-
    The HTML report shall offer a field for the author and the reason of a command, and quote what
    is typed for a POSIX shell.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
