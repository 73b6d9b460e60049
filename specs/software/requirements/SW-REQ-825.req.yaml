id: SW-REQ-825
status: approved
description: >-
    The HTML report shall show a citation that is wrong as wrong, with its claim beside the cited
    lines as they were and as they are.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
