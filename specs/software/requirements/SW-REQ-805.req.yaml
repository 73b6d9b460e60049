id: SW-REQ-805
status: approved
description: >-
    The dossier shall list the blind spots of its audit and the checks that did not run.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
