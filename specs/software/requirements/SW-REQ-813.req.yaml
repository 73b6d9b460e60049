id: SW-REQ-813
status: approved
description: >-
    At a terminal, the tool shall break each long line between words, and never inside a command.
component: reports
traces:
    satisfies:
        - SYS-REQ-008
