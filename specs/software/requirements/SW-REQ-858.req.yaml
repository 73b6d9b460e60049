id: SW-REQ-858
status: approved
description: >-
    A dossier that is compared with an earlier revision shall count what was lost since then as
    findings, and excuse none.
component: cli
traces:
    satisfies:
        - SYS-REQ-009
