id: SW-REQ-771
status: approved
description: >-
    Each decision about a mirror shall be stored with its author and reason in a versioned file
    of its own.
component: edits
traces:
    satisfies:
        - SYS-REQ-005
