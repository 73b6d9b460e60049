id: INT-REQ-029
status: approved
description: >-
    The readers shall find the nearest folder with a proof.yaml at or above the start, so that a
    command acts on the project that holds the working folder.
component: readers
interface:
    caller: cli
    callee: readers
    type: function_call
    signature: find_root(start) -> Path | None
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/readers/stored/config.py:find_root
