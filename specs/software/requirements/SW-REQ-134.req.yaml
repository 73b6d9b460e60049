id: SW-REQ-134
status: approved
description: >-
    An approval shall become stale when the approved text changes, and shall leave Proof's own
    fingerprints as they are.
component: project
traces:
    satisfies:
        - SYS-REQ-005
