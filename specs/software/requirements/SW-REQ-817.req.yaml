id: SW-REQ-817
status: approved
description: >-
    At a terminal, a command that has shown nothing for a second shall show that it is working.
component: cli
traces:
    satisfies:
        - SYS-REQ-008
