id: SW-REQ-840
status: approved
description: >-
    A pass shall not count if a merge, a stash, a reset or a moved file may have replaced the
    code that the report tested.
component: project
traces:
    satisfies:
        - SYS-REQ-004
