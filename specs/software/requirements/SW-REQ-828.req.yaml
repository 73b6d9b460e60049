id: SW-REQ-828
status: approved
description: >-
    The HTML report shall show each requirement's approvals, the approvals that it lacks, and its
    verification verdicts.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
