id: INT-REQ-040
status: approved
description: >-
    The graph shall give a check the edges of a node, those from code and tests included.
component: graph
interface:
    caller: api
    callee: graph
    type: function_call
    signature: TraceGraph.edges(node) -> list[Edge]
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/graph/trace_graph.py:TraceGraph.edges
