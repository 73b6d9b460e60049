id: SW-REQ-004
status: approved
description: >-
    The exit status shall be 3 if a check crashed or a named check was skipped, else 1 for
    errors, else 2 for lesser findings at the fail level, else 0.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
