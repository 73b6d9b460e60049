id: INT-REQ-020
status: approved
description: >-
    A check shall carry its docstring as its help page, which reports show for plug-ins and
    built-in checks alike.
component: api
interface:
    caller: reports
    callee: api
    type: function_call
    signature: "Check.help: str"
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/api/definition.py:Check
