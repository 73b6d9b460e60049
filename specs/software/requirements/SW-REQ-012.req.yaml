id: SW-REQ-012
status: approved
description: >-
    With a base revision, only findings that the merge base did not have shall bear on the
    verdict.
component: engine
traces:
    satisfies:
        - SYS-REQ-010
