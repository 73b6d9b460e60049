id: SW-REQ-008
status: approved
description: >-
    A command that writes shall change all of its files or none, through a full disk, a kill or
    a second writer.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
