id: SW-REQ-203
status: approved
description: >-
    The signature check shall report each HTTP operation or RPC of a contract that its callee
    does not provide, and name the nearest that it does.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
