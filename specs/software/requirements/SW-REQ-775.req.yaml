id: SW-REQ-775
status: approved
description: >-
    A case that one side lacks, an empty file and a capture older than its code shall be no
    agreement, and an accepted difference shall hold for its two outputs only.
component: project
traces:
    satisfies:
        - SYS-REQ-004
