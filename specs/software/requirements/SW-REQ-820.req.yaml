id: SW-REQ-820
status: approved
description: >-
    The HTML report shall show every finding on a contract on that contract's edge of the map and
    in its row.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
