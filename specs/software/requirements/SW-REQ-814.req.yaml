id: SW-REQ-814
status: approved
description: >-
    At a terminal, a command shall ask for an author or a reason that it needs and was not given.
component: cli
traces:
    satisfies:
        - SYS-REQ-003
