id: INT-REQ-035
status: approved
description: >-
    An import shall return a summary in which every item that was read is either written or
    skipped.
component: exchange
interface:
    caller: cli
    callee: exchange
    type: function_call
    signature: plan_import(path, plan, cache, options) -> ImportSummary
traces:
    satisfies:
        - SYS-REQ-011
    implemented_by_extra:
        - proofaudit/exchange/importing/importer.py:plan_import
