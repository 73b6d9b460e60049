id: INT-REQ-031
status: approved
description: billing shall fetch an account from user by its id.
component: billing
traces:
    satisfies:
        - SYS-REQ-002
interface:
    caller: billing
    callee: user
    type: http
    signature: GET /users/{id}
    owner: team:payments
