id: SW-REQ-801
status: approved
description: >-
    The dossier of one commit shall have the same bytes on any day, in any folder and in any time
    zone.
component: cli
traces:
    satisfies:
        - SYS-REQ-009
