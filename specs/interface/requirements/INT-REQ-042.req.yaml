id: INT-REQ-042
status: approved
description: >-
    The readers shall give a check the commit that a revision names, and None for one that the
    repository lacks.
component: readers
interface:
    caller: api
    callee: readers
    type: function_call
    signature: Git.resolve(revision) -> str | None
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/readers/git/repository.py:Git.resolve
