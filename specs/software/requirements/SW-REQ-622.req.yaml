id: SW-REQ-622
status: approved
description: >-
    With a base revision, a check that can no longer run, a record that is gone and a requirement
    closed with no record shall each be a finding.
component: checks
traces:
    satisfies:
        - SYS-REQ-010
