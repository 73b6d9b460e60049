id: SW-REQ-682
status: approved
description: >-
    The compatibility check shall name each live contract on an operation with a breaking
    change, with its call sites, owner and witnesses, and no contract on another operation.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
