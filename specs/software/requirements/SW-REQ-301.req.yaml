id: SW-REQ-301
status: approved
description: >-
    A cited path shall never lead outside the root, through a symbolic link either.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
