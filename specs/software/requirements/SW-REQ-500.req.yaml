id: SW-REQ-500
status: approved
description: >-
    Import shall recognise ReqIF, CSV, TSV, XLSX and Doorstop sources, and shall resolve no
    entity and run no hook.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
