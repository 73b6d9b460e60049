id: SW-REQ-400
status: approved
description: >-
    Text placed in Markdown prose, a table cell, a code span or a fence shall render as the same
    text.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
