id: SW-REQ-816
status: approved
description: >-
    Each command that reports something shall offer its report as JSON.
component: cli
traces:
    satisfies:
        - SYS-REQ-008
