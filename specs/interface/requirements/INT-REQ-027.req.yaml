id: INT-REQ-027
status: approved
description: >-
    Reports shall give the summary of an import a form of the source's text that a terminal does
    not obey.
component: reports
interface:
    caller: exchange
    callee: reports
    type: function_call
    signature: plain_line(text) -> str
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/reports/escaping/plain_text.py:plain_line
