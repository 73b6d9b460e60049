id: INT-REQ-007
status: approved
description: >-
    A Finding made through the plug-in interface shall reach the report with its message,
    requirements and fix, and its key path turned into a line.
component: model
interface:
    caller: api
    callee: model
    type: function_call
    signature: Finding(message, requirements, locations, fix)
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/model/finding.py:Finding
