id: SW-REQ-802
status: approved
description: >-
    The dossier shall lay out the Markdown and reStructuredText of users' text, and show all other
    text as it was typed.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
