id: SW-REQ-137
status: approved
description: >-
    A diff of two revisions shall list the requirements added, changed, closed, deleted or moved,
    the links that changed, and the impact.
component: project
traces:
    satisfies:
        - SYS-REQ-005
