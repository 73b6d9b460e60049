id: SW-REQ-806
status: approved
description: >-
    Given an earlier revision, the dossier shall show what changed and what was loosened, and
    excuse no finding.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
