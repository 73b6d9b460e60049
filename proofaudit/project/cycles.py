"""Cycles among links."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from proofaudit.model.requirement import id_order

MAX_CYCLES_A_KNOT = 10


@dataclass(frozen=True, slots=True)
class Cycle:
    path: tuple[str, ...]
    """Starts at its lowest id, and does not repeat it."""
    knot: tuple[str, ...] = ()
    """Where cycles are too many to list: every id on one. `path` is then an example."""


def find_cycles(edges: Iterable[tuple[str, str]]) -> Iterator[Cycle]:
    tangled = _beyond_topological_order(list(dict.fromkeys(edges)))
    if not tangled:
        return
    import networkx as nx

    graph = nx.DiGraph(tangled)
    knots = [sorted(knot, key=id_order) for knot in nx.strongly_connected_components(graph)]
    for knot in sorted(knots, key=lambda knot: id_order(knot[0])):
        members = set(knot)
        inner = [(a, b) for a in knot for b in graph[a] if b in members]
        if not inner:
            continue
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


def _beyond_topological_order(edges: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The edges left after peeling off what no cycle leads to. Most audits end here."""
    incoming = dict(Counter(map(itemgetter(1), edges)))
    targets = defaultdict(list)
    for source, target in edges:
        targets[source].append(target)
    free = [source for source in targets if source not in incoming]
    while free:
        for target in targets.pop(free.pop(), ()):
            incoming[target] -= 1
            if not incoming[target]:
                free.append(target)
    return [edge for edge in edges if edge[0] in targets]


def _from_lowest(cycle: list[str]) -> tuple[str, ...]:
    start = cycle.index(min(cycle, key=id_order))
    return (*cycle[start:], *cycle[:start])
