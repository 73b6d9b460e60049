id: INT-REQ-039
status: approved
description: >-
    The graph shall give a project one answer to which items are above and below another.
component: graph
interface:
    caller: project
    callee: graph
    type: function_call
    signature: TraceGraph.parents(identifier) -> list[str]
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/graph/trace_graph.py:TraceGraph.parents
