"""The trace graph with the code, tests, components and operations around its items."""

from collections.abc import Iterator
from functools import partial

from proofaudit.graph.elements import Edge, Node, NodeType
from proofaudit.graph.trace_graph import TraceGraph
from proofaudit.model.code import Role
from proofaudit.project.code.links import code_links
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.mirrors.ledger import ledgers
from proofaudit.project.project import Project, fact

_TYPES = {
    Role.IMPLEMENTS: NodeType.CODE,
    Role.VERIFIES: NodeType.TEST,
    Role.DOCUMENTS: NodeType.DOCUMENT,
}


@fact
def trace_graph(project: Project) -> TraceGraph:
    """Source is read only when `nodes`, `edges` or `network` is asked for."""
    return project.trace.joined(partial(_outer_edges, project))


def _outer_edges(project: Project) -> Iterator[Edge]:
    def item(identifier: str) -> Node:
        requirement = project.items[identifier]
        return Node(identifier, requirement.type, requirement)

    for role, kind in _TYPES.items():
        for link in code_links(project).all(role):
            place = link.entry or link.location
            yield Edge(Node.outside(kind, link.target), item(link.requirement), role, place)
    for row in (row for ledger in ledgers(project) for row in ledger.rows if row.placed):
        old = Node.outside(NodeType.CODE, row.old)
        for new in row.new:
            yield Edge(Node.outside(NodeType.CODE, new.name), old, "mirrors", new.location)
    for use in uses(project):
        place = use.sites[0].location
        caller = Node.outside(NodeType.COMPONENT, use.caller)
        called = callee = Node.outside(NodeType.COMPONENT, use.callee)
        if use.operation:
            called = Node.outside(NodeType.OPERATION, f"{use.callee} {use.operation}")
            yield Edge(callee, called, "serves", place)
        yield Edge(caller, called, "calls", place)
        for contract in use.contracts:
            written = project.items[contract].at("interface")
            yield Edge(item(contract), called, "describes", written)
