id: INT-REQ-023
status: approved
description: >-
    The readers shall decode a spreadsheet that was saved as Windows-1252 or UTF-16 to the same
    text as one saved as UTF-8.
component: readers
interface:
    caller: exchange
    callee: readers
    type: function_call
    signature: decode(content, path, legacy=True) -> Decoded
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/readers/io/text.py:decode
