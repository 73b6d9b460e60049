"""The requirements and their links as Mermaid, DOT, GraphML or JSON."""

import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from proofaudit.graph.elements import Node
from proofaudit.model.requirement import LinkKind, Requirement
from proofaudit.model.spelling import cut, one_line
from proofaudit.project.project import Project
from proofaudit.project.whole_graph import trace_graph
from proofaudit.reports.escaping.plain_text import plain_line, to_json, visible
from proofaudit.reports.escaping.xml_text import xml_characters, xml_document
from proofaudit.reports.views.places import place_json

MERMAID_MAX_EDGES = 500
MERMAID_MAX_CHARACTERS = 50_000

_LONGEST_CAPTION = 60
_CAPTION_WIDTH = 32
_MISSING = "missing"
_MERMAID_STYLES = {
    "closed": "stroke-dasharray:5 5",
    _MISSING: "stroke:#c00,stroke-dasharray:2 2",
    "focus": "stroke-width:4px",
}
_DOT_STYLES = {
    "closed": "style=dashed",
    _MISSING: "color=red, shape=octagon",
    "focus": "penwidth=3",
}


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: dict[str, Requirement | None]
    """None for an id that a link names and no file holds."""
    edges: dict[tuple[str, str], list[LinkKind]]
    focus: str | None
    upward: Collection[LinkKind]


# Implements: SW-REQ-403
def select(project: Project, focus: str | None = None, depth: int | None = None) -> Graph:
    """Everything, or what lies above and below `focus` within `depth` links."""
    nodes: dict[str, Requirement | None] = dict(project.items)
    for link in project.trace.links:
        nodes.setdefault(link.target, None)
    if focus is not None:
        near = project.trace.around(focus, depth)
        nodes = {name: node for name, node in nodes.items() if name in near}
    edges: dict[tuple[str, str], list[LinkKind]] = {}
    for link in project.trace.links:
        if link.source in nodes and link.target in nodes:
            kinds = edges.setdefault((link.source, link.target), [])
            kinds += [link.kind] * (link.kind not in kinds)
    return Graph(nodes, edges, focus, project.trace.upward)


def mermaid(graph: Graph) -> str:
    # An id could be a keyword, such as `end`.
    names = {identifier: f"n{number}" for number, identifier in enumerate(graph.nodes)}
    lines = []
    for identifier, name in names.items():
        label = "<br>".join(map(_mermaid_text, _label(graph, identifier)))
        lines.append(f'{name}["{label}"]')
        lines += [f"class {name} {style}" for style in _styles(graph, identifier)]
    for (source, target), kinds in graph.edges.items():
        arrow = "-->" if _is_upward(graph, kinds) else "-.->"
        lines.append(f'{names[source]} {arrow}|"{_mermaid_text(_caption(kinds))}"| {names[target]}')
    lines += [f"classDef {name} {style}" for name, style in _MERMAID_STYLES.items()]
    return "\n    ".join(["flowchart RL", *lines])


def dot(graph: Graph) -> str:
    lines = ["rankdir=RL", 'node [shape=box, fontname="Helvetica"]']
    lines.append('edge [fontname="Helvetica", fontsize=10]')
    for identifier in graph.nodes:
        # Graphviz reads entities in a label.
        label = r"\n".join(_dot_text(x).replace("&", "&amp;") for x in _label(graph, identifier))
        styles = "".join(f", {_DOT_STYLES[style]}" for style in _styles(graph, identifier))
        lines.append(f'"{_dot_text(identifier)}" [label="{label}"{styles}]')
    for (source, target), kinds in graph.edges.items():
        style = "" if _is_upward(graph, kinds) else ", style=dashed"
        if kinds == [LinkKind.DERIVES]:
            style += ", constraint=false"
        arrow = " -> ".join(f'"{_dot_text(end)}"' for end in (source, target))
        lines.append(f'{arrow} [label="{_dot_text(_caption(kinds))}"{style}]')
    return "\n    ".join(["digraph requirements {", *lines]) + "\n}"


def graphml(graph: Graph) -> str:
    import networkx as nx

    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for identifier, node in graph.nodes.items():
        data = {"label": identifier, "status": node.status if node else _MISSING}
        if node:
            data |= {"type": node.type, "level": node.spec.type, "path": node.path}
            data |= {"component": node.text("component"), "description": node.description}
        values = {name: xml_characters(text) for name, text in data.items() if text}
        network.add_nodes_from([(xml_characters(identifier), values)])
    links = ((*pair, kind) for pair, kinds in graph.edges.items() for kind in kinds)
    for number, (source, target, kind) in enumerate(links):
        network.add_edge(
            xml_characters(source),
            xml_characters(target),
            f"e{number}",
            kind=xml_characters(kind.value),
        )
    return xml_document("\n".join(nx.generate_graphml(network, named_key_ids=True)))


def as_json(project: Project, graph: Graph) -> str:
    """The selected items, and the code, tests and operations that are linked to them."""
    whole = trace_graph(project)
    place = partial(place_json, project)

    def is_shown(*ends: Node) -> bool:
        items = [end.id for end in ends if end.item]
        return graph.focus is None or (bool(items) and all(x in graph.nodes for x in items))

    def described(node: Node) -> dict[str, Any]:
        item = node.item
        more = {"status": item.status, "level": item.spec.type, **place(item.at())} if item else {}
        return {"id": node.id, "type": node.type, **more}

    edges = [edge for edge in whole.edges() if is_shown(edge.source, edge.target)]
    linked = {end.id for edge in edges for end in (edge.source, edge.target)}
    return to_json(
        {
            "schema_version": 1,
            "nodes": [described(x) for x in whole.nodes() if x.id in linked or is_shown(x)],
            "edges": [
                {"source": x.source.id, "target": x.target.id, "kind": x.kind, **place(x.location)}
                for x in edges
            ],
            "dangling": [
                {"source": x.source, "target": x.target, "kind": x.kind, **place(x.location)}
                for x in whole.dangling
                if x.source in graph.nodes and x.target in graph.nodes
            ],
        }
    )


def _label(graph: Graph, identifier: str) -> list[str]:
    node = graph.nodes[identifier]
    name = cut(identifier, _LONGEST_CAPTION * 2)
    if node is None:
        return [f"{name} ({_MISSING})"]
    caption = cut(one_line(node.text("title") or node.description), _LONGEST_CAPTION)
    remarks = [*filter(None, [node.item_type]), *([] if node.is_live else [node.status])]
    heading = f"{name} ({', '.join(remarks)})" if remarks else name
    return [heading, *textwrap.wrap(caption, _CAPTION_WIDTH)]


def _styles(graph: Graph, identifier: str) -> list[str]:
    node = graph.nodes[identifier]
    state = [_MISSING] if node is None else [] if node.is_live else ["closed"]
    return state + ["focus"] * (identifier == graph.focus)


def _is_upward(graph: Graph, kinds: list[LinkKind]) -> bool:
    return any(kind in graph.upward for kind in kinds)


def _caption(kinds: list[LinkKind]) -> str:
    return ", ".join(kind.replace("_", " ") for kind in kinds)


def _mermaid_text(text: str) -> str:
    """A label is read as Markdown and HTML, so all but the plainest signs become entity codes."""
    return re.sub(r"[^\w ,.()/'…-]|_", lambda match: f"#{ord(match[0])};", visible(text))


def _dot_text(text: str) -> str:
    return plain_line(text).replace("\\", "\\\\").replace('"', '\\"')
