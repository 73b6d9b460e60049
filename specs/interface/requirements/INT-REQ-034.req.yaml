id: INT-REQ-034
status: approved
description: >-
    Reports shall give the command line a form of users' text that neither a terminal nor a CI
    runner obeys.
component: reports
interface:
    caller: cli
    callee: reports
    type: function_call
    signature: plain(text) -> str
traces:
    satisfies:
        - SYS-REQ-009
    implemented_by_extra:
        - proofaudit/reports/escaping/plain_text.py:plain
