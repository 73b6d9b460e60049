id: SW-REQ-421
status: approved
description: >-
    The HTML report shall show markup and control codes in users' text as text.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
