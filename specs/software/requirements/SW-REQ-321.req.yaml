id: SW-REQ-321
status: approved
description: >-
    Citations that are wrong by the same offset, overall, in one source or under one tag, shall
    be reported as one shift, with its evidence and the accuracy once corrected.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
