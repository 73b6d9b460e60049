id: SW-REQ-303
status: approved
description: >-
    A citation shall keep its baseline for as long as it names the same lines, whatever changes
    in the text around it.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
