id: SW-REQ-208
status: approved
description: >-
    Discovery shall, when asked to write, draft one contract for each uncovered call and change
    no existing requirement.
component: edits
traces:
    satisfies:
        - SYS-REQ-006
