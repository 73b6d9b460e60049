id: INT-REQ-015
status: approved
description: >-
    An edit shall refuse by raising ProofError, whose message is fit to show as it stands, and
    shall then have written nothing.
component: model
interface:
    caller: edits
    callee: model
    type: function_call
    signature: raise ProofError(message)
traces:
    satisfies:
        - SYS-REQ-003
    implemented_by_extra:
        - proofaudit/model/errors.py:ProofError
