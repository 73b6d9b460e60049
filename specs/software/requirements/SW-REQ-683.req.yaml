id: SW-REQ-683
status: approved
description: >-
    A reviewed contract shall stay current while what its operations accept and return is
    unchanged, whatever else changes in their files.
component: project
traces:
    satisfies:
        - SYS-REQ-006
