"""Cycles among links."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from proofaudit.model.requirement import id_order

MAX_CYCLES_A_KNOT = 10


@dataclass(frozen=True, slots=True)
class Cycle:
    path: tuple[str, ...]
    """Starts at its lowest id, and does not repeat it."""
    knot: tuple[str, ...] = ()
    """Where cycles are too many to list: every id on one. `path` is then an example."""


def find_cycles(edges: Iterable[tuple[str, str]]) -> Iterator[Cycle]:
    edges = list(edges)
    if not _has_cycle(edges):
        return
    import networkx as nx

    graph = nx.DiGraph(edges)
    looped = set(nx.nodes_with_selfloops(graph))
    parts = nx.strongly_connected_components(graph)
    knots = [sorted(part, key=id_order) for part in parts if len(part) > 1 or part <= looped]
    for knot in sorted(knots, key=lambda knot: id_order(knot[0])):
        members = set(knot)
        inner = [(a, b) for a in knot for b in graph[a] if b in members]
        part = nx.DiGraph(inner)
        cycles = []
        # Each edge beyond those of one ring adds at least one cycle.
        if len(inner) - len(knot) < MAX_CYCLES_A_KNOT:
            cycles = list(islice(nx.simple_cycles(part), MAX_CYCLES_A_KNOT + 1))
        if 0 < len(cycles) <= MAX_CYCLES_A_KNOT:
            yield from map(Cycle, sorted(map(_from_lowest, cycles)))
        else:
            way_back = nx.shortest_path(part, inner[0][1], knot[0])
            yield Cycle(_from_lowest(way_back), tuple(knot))


def grouped(edges: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """The ends of the edges, by their start."""
    found: dict[str, list[str]] = {}
    for start, end in edges:
        found.setdefault(start, []).append(end)
    return found


def _has_cycle(edges: list[tuple[str, str]]) -> bool:
    """Takes away each node that nothing leads to. Most projects have no cycle, and this tells in
    less time than networkx takes to load.
    """
    following, waiting = grouped(edges), Counter(end for _, end in edges)
    free = [node for node in following if node not in waiting]
    while free:
        for end in following.pop(free.pop(), ()):
            waiting[end] -= 1
            if not waiting[end]:
                free.append(end)
    return bool(following)


def _from_lowest(cycle: list[str]) -> tuple[str, ...]:
    start = cycle.index(min(cycle, key=id_order))
    return (*cycle[start:], *cycle[:start])
