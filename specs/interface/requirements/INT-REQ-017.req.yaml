id: INT-REQ-017
status: approved
description: >-
    The readers shall give text with its line ends, encoding and byte-order mark, so that an
    edit writes a file back in the form that it had.
component: readers
interface:
    caller: edits
    callee: readers
    type: function_call
    signature: Decoded.encode(text) -> bytes
traces:
    satisfies:
        - SYS-REQ-003
    implemented_by_extra:
        - proofaudit/readers/io/text.py:Decoded
