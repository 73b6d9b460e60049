id: INT-REQ-001
status: approved
description: >-
    A reader shall give each fault as an InputError, which carries the file, the line and the
    cause unchanged to whoever shows it.
component: model
interface:
    caller: readers
    callee: model
    type: function_call
    signature: InputError(path, line, cause)
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/model/errors.py:InputError
