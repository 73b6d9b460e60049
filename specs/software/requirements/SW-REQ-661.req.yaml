id: SW-REQ-661
status: approved
description: >-
    The init command shall propose a component, with its aliases and API files, for each service
    and package of a repository that has several, and none for a repository that has one.
component: project
traces:
    satisfies:
        - SYS-REQ-006
