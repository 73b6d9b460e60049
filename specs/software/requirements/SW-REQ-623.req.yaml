id: SW-REQ-623
status: approved
description: >-
    With a base revision, every report shall list at its top what the change loosens, and the
    project shall be able to make that fail.
component: engine
traces:
    satisfies:
        - SYS-REQ-010
