id: SW-REQ-772
status: approved
description: >-
    A reviewed row shall be drifted when its old code or a constant that it uses changes, and not
    when only layout, comments or its position do.
component: project
traces:
    satisfies:
        - SYS-REQ-005
