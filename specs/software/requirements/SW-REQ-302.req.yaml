id: SW-REQ-302
status: approved
description: >-
    The auditor shall follow cited lines through renames and uncommitted edits, and shall not
    count a change to comments as an edit.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
