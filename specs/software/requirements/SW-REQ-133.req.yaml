id: SW-REQ-133
status: approved
description: >-
    A diff shall be shown for a suspect only against text that has the recorded fingerprint.
component: project
traces:
    satisfies:
        - SYS-REQ-005
