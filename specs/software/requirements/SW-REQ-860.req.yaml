id: SW-REQ-860
status: approved
description: >-
    The name of a repository shall stand for its one service, unless a component has that name.
component: project
traces:
    satisfies:
        - SYS-REQ-006
