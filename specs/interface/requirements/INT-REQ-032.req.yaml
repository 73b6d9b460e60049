id: INT-REQ-032
status: approved
description: >-
    The engine shall run the checks that the command line selects, and give the result that a
    Python caller gets.
component: engine
interface:
    caller: cli
    callee: engine
    type: function_call
    signature: audit(project, checks, stages, fail_level) -> AuditResult
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/engine/audit.py:audit
