id: INT-REQ-022
status: draft
description: auth shall load the user record during sign-in.
component: auth
traces:
    satisfies:
        - SYS-REQ-001
interface:
    caller: Auth
    callee: user
    type: http
    signature: get  /users/{id}
    guarantees: Answers within 500 ms.
