id: SW-REQ-644
status: approved
description: >-
    The program shall take what a framework or a team's own wrapper means from patterns, and shall
    refuse a faulty pattern with its line.
component: project
traces:
    satisfies:
        - SYS-REQ-006
