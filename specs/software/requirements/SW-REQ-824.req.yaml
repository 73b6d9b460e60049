id: SW-REQ-824
status: approved
description: >-
    The HTML report shall count beside each filter value the rows that choosing it would show.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
