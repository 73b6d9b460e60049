id: SW-REQ-626
status: approved
description: >-
    Recovery shall name each file that it could not put back, and shall not act on a journal that
    was committed.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
