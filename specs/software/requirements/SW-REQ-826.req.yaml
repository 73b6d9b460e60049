id: SW-REQ-826
status: approved
description: >-
    The HTML report shall list the audit's next steps in the audit's own ranking.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
