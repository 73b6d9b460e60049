"""What can be done first, among things that wait for each other."""

from collections.abc import Iterable


def ready_groups(
    names: Iterable[str], waits_for: Iterable[tuple[str, str]]
) -> list[tuple[list[str], int]]:
    """Each name or circle that waits for nothing else, and how many others wait directly for it."""
    import networkx as nx

    graph = nx.DiGraph(list(waits_for))
    graph.add_nodes_from(names)
    circles = nx.condensation(graph)
    groups = [set(circles.nodes[x]["members"]) for x, waits in circles.out_degree if not waits]
    found = [(sorted(x), len({y for name in x for y in graph.pred[name]} - x)) for x in groups]
    return sorted(found, key=lambda group: (-group[1], group[0]))
