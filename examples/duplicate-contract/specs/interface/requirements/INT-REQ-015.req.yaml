id: INT-REQ-015
status: approved
description: auth shall fetch an account from user by its id.
rationale: Only user may read the accounts table.
component: auth
traces:
    satisfies:
        - SYS-REQ-001
interface:
    caller: auth
    callee: user
    type: http
    signature: GET /users/{id}
    guarantees: Answers within 200 ms; 404 for an unknown id.
    owner: team:identity
