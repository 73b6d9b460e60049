id: SW-REQ-855
status: approved
description: >-
    Where a field or a value that the approval policy chooses by may be mistyped, the audit
    shall not pass and no approval shall be recorded.
component: project
traces:
    satisfies:
        - SYS-REQ-004
