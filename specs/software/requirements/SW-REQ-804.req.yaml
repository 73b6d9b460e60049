id: SW-REQ-804
status: approved
description: >-
    The title page of a dossier shall state an audit that did not pass, and any uncommitted
    change.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
