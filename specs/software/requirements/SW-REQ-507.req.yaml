id: SW-REQ-507
status: approved
description: >-
    A spreadsheet export shall keep each cell as text, whatever it starts with.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
