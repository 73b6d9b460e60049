id: SW-REQ-745
status: approved
description: >-
    Calibrating a judge shall report both kinds of error on a team's labels, with intervals, and
    shall propose thresholds that bound them.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
