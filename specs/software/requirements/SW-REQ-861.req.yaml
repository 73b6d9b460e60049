id: SW-REQ-861
status: approved
description: >-
    A break shall name each consumer across the border that uses its operation on a callee that no
    repository holds.
component: project
traces:
    satisfies:
        - SYS-REQ-006
