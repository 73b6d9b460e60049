"""What is above, below or linked to an item."""

import copy
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from proofaudit.graph.cycles import Cycle, find_cycles, grouped
from proofaudit.graph.elements import Edge, Node, Step
from proofaudit.model.requirement import (
    ANY_KIND,
    DIRECTIONS,
    Direction,
    Link,
    LinkKind,
    Requirement,
)

# Importing networkx takes as long as auditing a small project, so only its own walks load it.
if TYPE_CHECKING:
    import networkx as nx

Pair = tuple[str, str]
_BUILT_IN_KINDS = frozenset(LinkKind)


class TraceGraph:
    """An item's parents are those that it names with an upward link, and the live items that
    name it with a downward one. An id that no file holds is no node: its links are `dangling`.
    """

    def __init__(
        self,
        items: Mapping[str, Requirement],
        links: Sequence[Link],
        directions: Mapping[LinkKind, Direction] = DIRECTIONS,
        beside: Collection[str] = (),
    ) -> None:
        """The items in `beside` have links, but no place above or below another."""
        self._beside = beside
        self.items = items
        self.links = links
        self.upward = {kind for kind, way in directions.items() if way is Direction.UP}
        self.downward = {kind for kind, way in directions.items() if way is Direction.DOWN}
        self._outer_edges: Callable[[], Iterable[Edge]] = tuple
        self._replacements: dict[str, str | None] = {}

    def joined(self, outer_edges: Callable[[], Iterable[Edge]]) -> "TraceGraph":
        """The same graph with edges from code, which are read when first asked for."""
        whole = copy.copy(self)
        whole._outer_edges = outer_edges
        vars(whole).pop("network", None)
        return whole

    # Nodes and edges

    def network_of(self, ids: Collection[str]) -> "nx.MultiDiGraph[str]":
        """A node for each of these items, and an edge for each link, keyed by its kind."""
        import networkx as nx

        network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        network.add_nodes_from((x, {"requirement": self.items[x]}) for x in ids)
        for link in self.links:
            if link.source in ids and link.target in ids:
                network.add_edge(link.source, link.target, key=link.kind, link=link)
        return network

    @cached_property
    def network(self) -> "nx.MultiDiGraph[str]":
        """Everything. A node holds its `node`, and an edge, keyed by its kind, its `edge`."""
        import networkx as nx

        nodes = {r.id: Node(r.id, r.type, r) for r in self.items.values()}
        network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        network.add_nodes_from((name, {"node": node}) for name, node in nodes.items())
        sound = (x for x in self.links if x.target in nodes)
        inner = (Edge(nodes[x.source], nodes[x.target], x.kind, x.location) for x in sound)
        for edge in (*inner, *self._outer_edges()):
            network.add_nodes_from((end.id, {"node": end}) for end in (edge.source, edge.target))
            if not network.has_edge(edge.source.id, edge.target.id, edge.kind):
                network.add_edge(edge.source.id, edge.target.id, key=edge.kind, edge=edge)
        return network

    def nodes(self) -> list[Node]:
        return [data["node"] for _, data in self.network.nodes(data=True)]

    def edges(self, node: str | None = None) -> list[Edge]:
        """All of them, or those that leave or enter one node."""
        if node is not None and node not in self.network:
            return []  # networkx would take its letters for nodes.
        found = list(self.network.out_edges(node, data=True))
        found += () if node is None else self.network.in_edges(node, data=True)
        return list(dict.fromkeys(data["edge"] for _, _, data in found))

    @cached_property
    def dangling(self) -> list[Link]:
        return [link for link in self.links if link.target not in self.items]

    def links_to(self, identifier: str) -> list[Link]:
        return self._links_by_target.get(identifier, [])

    def neighbours(self, identifier: str, kind: str, *, incoming: bool = False) -> list[str]:
        """The items at the other end of its links. The kind `parent` stands for every way to have
        one, and `any` for every kind.
        """
        if kind == LinkKind.PARENT:
            return self.children(identifier) if incoming else self.parents(identifier)
        links = self.links_to(identifier) if incoming else self.items[identifier].links
        ends = (x.source if incoming else x.target for x in links if kind in (x.kind, ANY_KIND))
        return [end for end in dict.fromkeys(ends) if end in self.items]

    def cross_links(self, identifier: str) -> list[Link]:
        """The links from and to it that are of a project's or a format's own kinds."""
        own = (*self.items[identifier].links, *self.links_to(identifier))
        return list(dict.fromkeys(x for x in own if x.kind not in _BUILT_IN_KINDS))

    # Above and below

    def parents(self, identifier: str, *, missing: bool = False) -> list[str]:
        """With `missing`, also the ids that it names and no file holds."""
        named = self._above.get(identifier, ())
        return [x for x in named if x != identifier and (missing or x in self.items)]

    def children(self, identifier: str) -> list[str]:
        named = self._below.get(identifier, ())
        return [x for x in named if x != identifier and x in self.items]

    def live_children(self, identifier: str) -> list[str]:
        return [x for x in self.children(identifier) if self.items[x].is_live]

    def ancestors(self, starts: Sequence[str]) -> list[str]:
        """Here and below, `starts` is one id or several."""
        return _reached(_depth_first(starts, self.parents, set()))

    def descendants(self, starts: Sequence[str]) -> list[str]:
        return _reached(_depth_first(starts, self.children, set()))

    def live_descendants(self, starts: Sequence[str]) -> list[str]:
        return _reached(self.tree_below(starts))

    # Implements: SW-REQ-135
    def tree_below(self, starts: Sequence[str], seen: set[str] | None = None) -> Iterator[Step]:
        """The live items, depth first. Ids in `seen`, which grows, are not followed."""
        return _depth_first(starts, self.live_children, set() if seen is None else seen)

    def hanging_from(self, tops: Iterable[str]) -> set[str]:
        """The ids themselves, and every item that has a way up to one, live or not."""
        found = set(_ids(tops))
        level = found
        while level:
            level = {x for name in level for x in self._below.get(name, ())} - found
            found |= level
        return found

    def around(self, identifier: str, depth: int | None = None) -> set[str]:
        """The ids within `depth` links in one direction, over links of every kind."""
        import networkx as nx

        network: nx.DiGraph[str] = nx.DiGraph(
            (x.target, x.source) if x.kind in self.downward else (x.source, x.target)
            for x in self.links
        )
        network.add_node(identifier)
        ways = (network, network.reverse(copy=False))
        return {
            x for way in ways for x in nx.single_source_shortest_path_length(way, identifier, depth)
        }

    def way_up(self, start: str, ends: Container[str], without: Iterable[Pair] = ()) -> list[str]:
        """The shortest chain of parents to another item in `ends`; empty if there is none."""
        import networkx as nx

        if start not in self._above:
            return []
        network = nx.restricted_view(self._hierarchy, (), list(without))
        reached = (x for _, x in nx.bfs_edges(network, start) if x in ends)
        end = next(reached, None)
        return [] if end is None else nx.shortest_path(network, start, end)

    def rolled_up(
        self, held: Collection[str], ignored: Container[str] = (), barred: Container[str] = ()
    ) -> set[str]:
        """The live items that hold because all their live children do, but for `ignored` ones.

        It works upwards from `held`, so that a cycle never holds itself up.
        """
        waiting: dict[str, int] = {}
        found: set[str] = set()
        done = _ids(held)
        held = set(done)
        while done:
            for parent in self.parents(done.pop()):
                if parent not in waiting:
                    waiting[parent] = sum(x not in ignored for x in self.live_children(parent))
                waiting[parent] -= 1
                is_open = not (parent in held or parent in ignored or parent in barred)
                if not waiting[parent] and is_open and self.items[parent].is_live:
                    found.add(parent)
                    done.append(parent)
        return found

    # Cycles and replacements

    def parent_cycles(self) -> Iterator[tuple[Cycle, list[Link]]]:
        """Each with the link that makes each of its steps."""
        return _cycles(self._parent_links)

    def replacement_cycles(self) -> Iterator[tuple[Cycle, list[Link]]]:
        links = (x for x in self.links if x.kind is LinkKind.REPLACED_BY)
        return _cycles({(x.source, x.target): x for x in links})

    def live_replacement(self, identifier: str) -> str | None:
        """The live item at the end of a chain of replacements."""
        chain: dict[str, None] = {}
        current = self.items.get(identifier)
        known = self._replacements
        while current and not current.is_live and not (current.id in chain or current.id in known):
            chain[current.id] = None
            current = self.items.get(current.replacement or "")
        end = None if not current else current.id if current.is_live else known.get(current.id)
        known.update(dict.fromkeys(chain, end))
        return end

    @cached_property
    def _parent_links(self) -> dict[Pair, Link]:
        """By child and parent. Where both ends state it, the child's link counts."""
        derived = (x for x in self.links if x.kind in self.downward)
        found = {(x.source, x.target): x for x in self.links if x.kind in self.upward}
        for link in derived:
            if self.items[link.source].is_live:
                found.setdefault((link.target, link.source), link)
        beside = self._beside
        return {x: link for x, link in found.items() if not (x[0] in beside or x[1] in beside)}

    @cached_property
    def _hierarchy(self) -> "nx.DiGraph[str]":
        import networkx as nx

        return nx.DiGraph(list(self._parent_links))

    @cached_property
    def _above(self) -> dict[str, list[str]]:
        return grouped(self._parent_links)

    @cached_property
    def _below(self) -> dict[str, list[str]]:
        return grouped((parent, child) for child, parent in self._parent_links)

    @cached_property
    def _links_by_target(self) -> dict[str, list[Link]]:
        links: dict[str, list[Link]] = {}
        for link in self.links:
            links.setdefault(link.target, []).append(link)
        return links


def _ids(given: Iterable[str]) -> list[str]:
    """One id passes for a sequence of ids, whose letters would silently lead nowhere."""
    return [given] if isinstance(given, str) else list(given)


def _cycles(links: Mapping[Pair, Link]) -> Iterator[tuple[Cycle, list[Link]]]:
    for cycle in find_cycles(links):
        steps = pairwise((*cycle.path, cycle.path[0]))
        yield cycle, [links[step] for step in steps]


def _depth_first(
    starts: Sequence[str], following: Callable[[str], list[str]], seen: set[str]
) -> Iterator[Step]:
    """Unlike networkx's searches, it tells of each repeat and can share `seen` between calls."""
    starts = _ids(starts)
    seen.update(starts)
    pending: list[tuple[str, str | None, int]] = [(x, None, 0) for x in reversed(starts)]
    while pending:
        identifier, via, depth = pending.pop()
        is_repeat = via is not None and identifier in seen
        yield Step(identifier, via, depth, is_repeat)
        if not is_repeat:
            seen.add(identifier)
            pending += ((x, identifier, depth + 1) for x in reversed(following(identifier)))


def _reached(steps: Iterable[Step]) -> list[str]:
    return [step.id for step in steps if step.via is not None and not step.is_repeat]
