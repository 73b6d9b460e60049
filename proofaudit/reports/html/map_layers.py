"""Puts the nodes of a directed graph in layers, in an order that keeps crossings few."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from fast_sugiyama import from_edges

Pair = tuple[int, int]


class Layering(NamedTuple):
    layers: list[list[int]]
    """Numbers beyond those of the nodes are lanes, which keep room for an edge that passes."""
    routes: dict[Pair, list[int]]
    """For each edge, its nodes and lanes from the upper end to the lower."""

    @property
    def depths(self) -> dict[int, int]:
        return {slot: depth for depth, layer in enumerate(self.layers) for slot in layer}


def layered(count: int, edges: Collection[Pair], widest: int | None = None) -> Layering:
    """Nodes count from 0. No layer has more than `widest` of them. Loops get no route."""
    one_way = sorted({(a, b) for a, b in edges if a < b or (a > b and (b, a) not in edges)})
    depths = _solved(count, one_way).depths

    def downward(a: int, b: int) -> Pair:
        return (a, b) if depths[a] < depths[b] else (b, a)

    real = [downward(*edge) for edge in one_way]
    # Two nodes that call each other need a lane each.
    back = [downward(a, b) for a, b in edges if a > b and (b, a) in edges]
    spacers: list[Pair] = []
    found = _solved(count, real)
    while widest and (more := _spacers(found, count, widest)):
        spacers += more
        found = _solved(count, real + spacers)
    routes = {edge: found.routes[downward(*edge)] for edge in one_way}
    used = {slot for route in routes.values() for slot in route}
    layers = [[x for x in layer if x < count or x in used] for layer in found.layers]
    spare = max(found.depths) + 1
    for upper, lower in sorted(back):
        route = [upper, *(spare + lane for lane in found.routes[upper, lower][1:-1]), lower]
        for depth, lane in enumerate(route[1:-1], found.depths[upper] + 1):
            layers[depth].insert(layers[depth].index(lane - spare), lane)
        routes[max(upper, lower), min(upper, lower)] = route
    return Layering([layer for layer in layers if layer], routes)


def _spacers(found: Layering, count: int, widest: int) -> list[Pair]:
    """Edges that are not drawn, and that break the first layer that is too wide into rows."""
    callers = {route[0] for route in found.routes.values()}
    for layer in found.layers:
        nodes = [slot for slot in layer if slot < count]
        if len(nodes) > widest:
            # What has nothing below it moves down, since it takes nothing with it.
            nodes.sort(key=lambda node: node not in callers)
            return list(zip(nodes, nodes[widest:], strict=False))
    return []


def _solved(count: int, edges: Sequence[Pair]) -> Layering:
    """Parts that no edge joins stand side by side."""
    layers: defaultdict[int, list[int]] = defaultdict(list)
    steps: defaultdict[int, list[int]] = defaultdict(list)
    spare = count
    nodes = {node for edge in edges for node in edge}
    # The library numbers the nodes itself, and lanes after them, so ours must have no gaps.
    dense = sorted(nodes)
    index = {node: position for position, node in enumerate(dense)}
    parts = (
        from_edges([(index[a], index[b]) for a, b in edges], dummy_vertices=True) if edges else []
    )
    for places, _, _, links in parts:
        names = {}
        heights = sorted({y for _, (_, y) in places}, reverse=True)
        for slot, (_, y) in sorted(places, key=lambda place: (place[1], place[0])):
            is_node = int(slot) < len(dense)
            names[slot], spare = (dense[int(slot)], spare) if is_node else (spare, spare + 1)
            layers[heights.index(y)].append(names[slot])
        for a, b in links or ():
            steps[names[a]].append(names[b])
    layers[0] += (node for node in range(count) if node not in nodes)
    found = Layering([layers[depth] for depth in sorted(layers)], {})
    for node in dense:
        for step in steps[node]:
            route = [node, step]
            while route[-1] >= count:
                route += steps[route[-1]]
            found.routes[node, route[-1]] = route
    return found
