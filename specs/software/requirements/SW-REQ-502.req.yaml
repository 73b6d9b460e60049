id: SW-REQ-502
status: approved
description: >-
    Import shall recognise columns and statuses by their usual names or a saved mapping, and
    shall name an ambiguous column or unknown status.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
