id: SYS-REQ-002
status: approved
description: >-
    The auditor shall run pluggable checks over the requirement graph, and give one verdict as
    its exit status.
traces:
    satisfies:
        - STK-REQ-001
