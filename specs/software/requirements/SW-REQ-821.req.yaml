id: SW-REQ-821
status: approved
description: >-
    The HTML report shall lay out its map of components so that no box hides another, and the same
    way on each run.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
