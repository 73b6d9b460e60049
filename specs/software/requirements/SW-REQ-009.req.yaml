id: SW-REQ-009
status: approved
description: >-
    A new id shall follow the configured pattern and never repeat one that was once used.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
