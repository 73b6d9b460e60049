id: SW-REQ-823
status: approved
description: >-
    The HTML report shall restore a view's scroll position, opened rows and chosen twin when the
    reader goes back to it.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
