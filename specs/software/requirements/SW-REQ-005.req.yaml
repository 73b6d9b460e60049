id: SW-REQ-005
status: approved
description: >-
    Checks shall load from the entry-point group, and from a project's own files only when the
    user asks.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
