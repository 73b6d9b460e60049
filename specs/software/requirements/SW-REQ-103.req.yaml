id: SW-REQ-103
status: approved
description: >-
    annotation_validity shall report unknown ids and missing targets as errors, and near misses
    and unreadable source files as warnings.
component: checks
traces:
    satisfies:
        - SYS-REQ-004
