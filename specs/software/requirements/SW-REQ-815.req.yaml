id: SW-REQ-815
status: approved
description: >-
    The reschedule command shall set the next review date of the named items, or of every overdue item.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
