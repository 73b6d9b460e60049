id: SW-REQ-001
status: approved
description: >-
    Loading shall read a file as people save it, and turn each unreadable file, schema fault,
    repeated id and near miss into a finding without hiding the others.
component: project
traces:
    satisfies:
        - SYS-REQ-001
