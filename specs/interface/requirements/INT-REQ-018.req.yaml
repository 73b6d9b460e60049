id: INT-REQ-018
status: approved
description: >-
    A reported finding shall hold all that a report shows of it, so that every format says the
    same and none works anything out.
component: model
interface:
    caller: reports
    callee: model
    type: function_call
    signature: ReportedFinding(severity, message, locations, fix, fingerprint)
traces:
    satisfies:
        - SYS-REQ-009
    implemented_by_extra:
        - proofaudit/model/result.py:ReportedFinding
