id: SW-REQ-764
status: approved
description: >-
    On request, the checks shall report requirements whose wording has no duty, several duties, a
    vague word or an open point, or departs from the EARS patterns.
component: checks
traces:
    satisfies:
        - SYS-REQ-002
