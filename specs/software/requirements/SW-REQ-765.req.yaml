id: SW-REQ-765
status: approved
description: >-
    The auditor shall keep the approval of each person apart, and report a requirement that lacks
    the approvers or the roles that proof.yaml asks for.
component: project
traces:
    satisfies:
        - SYS-REQ-004
