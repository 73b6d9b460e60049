id: INT-REQ-002
status: approved
description: >-
    The citations library shall refuse bad input with an InputError, so that a caller who uses
    it alone needs to catch only ProofError.
component: model
interface:
    caller: citations
    callee: model
    type: function_call
    signature: InputError(path, line, cause)
traces:
    satisfies:
        - SYS-REQ-008
    implemented_by_extra:
        - proofaudit/model/errors.py:InputError
