id: INT-REQ-012
status: approved
description: >-
    The model alone shall turn the engine's results and fail level into the verdict: 0 passed, 1
    errors, 2 lesser findings that count.
component: model
interface:
    caller: engine
    callee: model
    type: function_call
    signature: AuditResult.exit_code -> ExitCode
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/model/result.py:AuditResult.exit_code
