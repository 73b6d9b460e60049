"""The map of all components, and for each component the map of its own calls."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from proofaudit.reports.html.map_shapes import drawn

MOST_COMPONENTS = 80
MOST_EDGES = 250

_Edge = tuple[str, str]


def maps(contracts: dict[str, Any] | None, boundaries: dict[str, Any] | None) -> dict[str, Any]:
    """From those two parts of the page's data. A map that would be too large is None."""
    rows = [*(contracts or {}).get("rows", ()), *(boundaries or {}).get("uncovered", ())]
    declared = (contracts or {}).get("components", ())
    names = _names([*declared, *(end for row in rows for end in row["ends"])])
    edges = sorted({(row["ends"][0][0], row["ends"][1][0]) for row in rows})
    own = defaultdict(list)
    for edge in edges:
        for key in dict.fromkeys(edge):
            own[key].append(edge)
    return {
        "whole": _map(edges, names),
        "of": {key: _map(some, names) for key, some in own.items()},
    }


def _names(parties: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The first spelling of a name stands for all."""
    names: dict[str, str] = {}
    for key, name in parties:
        names.setdefault(key, name)
    return names


def _map(edges: Sequence[_Edge], names: dict[str, str]) -> dict[str, Any] | None:
    keys = sorted({key for edge in edges for key in edge})
    if not keys or len(keys) > MOST_COMPONENTS or len(edges) > MOST_EDGES:
        return None
    number = {key: index for index, key in enumerate(keys)}
    pairs = [(number[caller], number[callee]) for caller, callee in edges]
    return {"keys": keys, "edges": pairs, **drawn([names[key] for key in keys], pairs)}
