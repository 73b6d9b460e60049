id: SW-REQ-797
status: approved
description: >-
    A command that would edit an item of another repository shall refuse, and say where to run
    it.
component: edits
traces:
    satisfies:
        - SYS-REQ-006
