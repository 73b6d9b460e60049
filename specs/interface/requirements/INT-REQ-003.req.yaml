id: INT-REQ-003
status: approved
description: >-
    The readers shall count the lines of a cited file as git and editors do, ending a line at a
    line feed and at nothing else.
component: readers
interface:
    caller: citations
    callee: readers
    type: function_call
    signature: split_lines(text) -> list[str]
traces:
    satisfies:
        - SYS-REQ-007
    implemented_by_extra:
        - proofaudit/readers/io/text.py:split_lines
