id: INT-REQ-026
status: approved
description: >-
    The engine shall give an exported workbook the same findings as it gives the audit command.
component: engine
interface:
    caller: exchange
    callee: engine
    type: function_call
    signature: audit(project, local_plugins) -> AuditResult
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/engine/audit.py:audit
