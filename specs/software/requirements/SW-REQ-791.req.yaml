id: SW-REQ-791
status: approved
description: >-
    The items of another repository shall join the graph under the id `repository#ID`, with
    their links, and with paths that lead from the project to their files.
component: project
traces:
    satisfies:
        - SYS-REQ-006
