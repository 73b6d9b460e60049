id: SW-REQ-660
status: approved
description: >-
    The deployment reader shall give each service that a repository declares with its host names,
    build folder, ports and environment, and name each file that it could not read.
component: readers
traces:
    satisfies:
        - SYS-REQ-006
