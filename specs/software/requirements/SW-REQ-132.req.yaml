id: SW-REQ-132
status: approved
description: >-
    A reviewed requirement shall be suspect exactly when its text, a parent or its linked code
    differs from what was reviewed, or it took the place of another.
component: project
traces:
    satisfies:
        - SYS-REQ-005
