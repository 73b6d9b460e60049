id: INT-REQ-022
status: approved
description: >-
    A requirement shall hold each scalar as the text that was typed, so that an export keeps
    1.10 and no as they are.
component: model
interface:
    caller: exchange
    callee: model
    type: function_call
    signature: "Requirement.data: Mapping[str, Any]"
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/model/requirement.py:Requirement
