id: INT-REQ-033
status: approved
description: >-
    A command's plan shall be applied whole when its block ends, and not at all after a refusal
    or in a dry run.
component: edits
interface:
    caller: cli
    callee: edits
    type: function_call
    signature: transaction(root, dry_run) -> Plan
traces:
    satisfies:
        - SYS-REQ-003
    implemented_by_extra:
        - proofaudit/edits/files/transaction.py:transaction
