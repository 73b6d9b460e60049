id: INT-REQ-005
status: approved
description: >-
    The readers shall give a project the content of a regular file within the limit, and for
    anything else raise InputError without waiting.
component: readers
interface:
    caller: project
    callee: readers
    type: function_call
    signature: read_bytes(root, path, limit) -> bytes
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/readers/io/text.py:read_bytes
