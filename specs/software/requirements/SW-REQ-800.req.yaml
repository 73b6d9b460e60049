id: SW-REQ-800
status: approved
description: >-
    A dossier shall hold every requirement, with its traces, verification and approvals, in a PDF
    in which each id is a link.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
