id: SW-REQ-685
status: approved
description: >-
    The command that lists changes to APIs shall give compatible changes too, as a table, as
    JSON, or as Markdown.
component: cli
traces:
    satisfies:
        - SYS-REQ-006
