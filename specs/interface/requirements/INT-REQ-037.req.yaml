id: INT-REQ-037
status: approved
description: >-
    The readers shall number a file's lines for the HTML report as they do for findings, so that
    an excerpt shows the line that is meant.
component: readers
interface:
    caller: reports
    callee: readers
    type: function_call
    signature: split_lines(text) -> list[str]
traces:
    satisfies:
        - SYS-REQ-009
    implemented_by_extra:
        - proofaudit/readers/io/text.py:split_lines
