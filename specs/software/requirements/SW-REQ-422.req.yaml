id: SW-REQ-422
status: approved
description: >-
    The HTML report shall take source lines only from files inside the project that git would
    track, once symlinks are followed.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
