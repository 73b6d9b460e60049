id: SW-REQ-402
status: approved
description: >-
    A report for a CI service shall tell findings that count from those set aside, and shall
    never show a skipped or crashed check as a pass.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
