id: SYS-REQ-011
status: approved
description: >-
    The auditor shall import and export ReqIF and spreadsheets, and import Doorstop trees.
traces:
    satisfies:
        - STK-REQ-004
