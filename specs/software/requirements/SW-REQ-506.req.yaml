id: SW-REQ-506
status: approved
description: >-
    An export shall import over its project with no change, and into an empty folder with the
    same ids, texts, statuses, links and contracts.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
