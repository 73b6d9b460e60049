id: SW-REQ-798
status: approved
description: >-
    Either side of a mirror shall be found in another repository, by `repository#component` or
    by a name that only one of them has.
component: project
traces:
    satisfies:
        - SYS-REQ-004
