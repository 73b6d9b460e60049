id: INT-REQ-041
status: approved
description: >-
    The graph shall give reports each edge with both of its nodes, its kind and its place.
component: graph
interface:
    caller: reports
    callee: graph
    type: function_call
    signature: Edge
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/graph/elements.py:Edge
