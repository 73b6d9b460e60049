id: INT-REQ-028
status: approved
description: >-
    The command line shall show a ProofError from any layer as one message on standard error,
    with no traceback, and exit with 3.
component: model
interface:
    caller: cli
    callee: model
    type: function_call
    signature: except ProofError
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/model/errors.py:ProofError
