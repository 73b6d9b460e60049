"""The boxes and lines of a map of components, sized so that its words can be read."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from statistics import fmean
from typing import Any
from unicodedata import east_asian_width

from proofaudit.reports.html.map_layers import Layering, Pair, layered

_Point = tuple[float, float]
_Pixel = tuple[int, int]

# In pixels. The room is what a laptop's window leaves for the map.
_ROOM_WIDE, _ROOM_TALL = 940, 720
_CHARACTER, _LINE, _PADDING = 7.3, 14, 14
_LANE, _BETWEEN_BOXES, _MARGIN, _ARROW = 7, 16, 24, 6
_LEAST_GAP, _MOST_GAP = 54, 150
_LONGEST_LINE, _MOST_LINES = 15, 3
_SHARES_OF_A_ROW = (0.9, 0.75, 0.6)
"""How much of a row its boxes may take, tried in turn. Passing edges need the rest."""
_CELL = 13
_BADGE_PLACES = (0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78)
_SAMPLES = tuple(x / 20 for x in range(1, 20))
_SWEEPS = 12


# Implements: SW-REQ-821
def drawn(names: Sequence[str], edges: Sequence[Pair]) -> dict[str, Any]:
    """Left to right where that fits the room, or else top down in rows that do."""
    labels = list(map(_label, names))
    across = _Sheet(labels, layered(len(names), edges), is_top_down=False)
    if across.width <= _ROOM_WIDE and across.height <= _ROOM_TALL:
        return across.shapes(edges)
    sheets = [across]
    usual = fmean(max(map(_cells, lines)) for lines in labels) * _CHARACTER
    most = int(_ROOM_WIDE / (usual + _PADDING + _BETWEEN_BOXES))
    for widest in sorted({max(3, round(most * x)) for x in _SHARES_OF_A_ROW}, reverse=True):
        sheets.append(_Sheet(labels, layered(len(names), edges, widest), is_top_down=True))
        # Shorter rows only make it taller.
        if any(x.width <= _ROOM_WIDE and x.height <= sheets[-1].height for x in sheets):
            break
    return min(sheets, key=lambda x: (max(x.width, _ROOM_WIDE), x.height)).shapes(edges)


def _cells(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _label(name: str) -> list[str]:
    """Broken after a sign or before a capital, where it can be."""
    lines = [""]
    for word in re.split(r"(?<=[-_ ./#])|(?<=[a-z])(?=[A-Z])", name[:200]):
        for piece in [word] if _cells(word) <= _LONGEST_LINE else word:
            if _cells(lines[-1] + piece) > _LONGEST_LINE:
                lines.append("")
            lines[-1] += piece
    # Names of one family differ at their ends.
    return lines if len(lines) <= _MOST_LINES else [lines[0], "…", lines[-1]]


class _Sheet:
    """Edges run `along`, from layer to layer, and the slots of a layer stand `across`."""

    def __init__(self, labels: list[list[str]], layering: Layering, *, is_top_down: bool) -> None:
        self._labels, self._is_top_down = labels, is_top_down
        self._layers, self._routes = layering
        self._depths = layering.depths
        self._sizes: defaultdict[int, _Point] = defaultdict(lambda: (0, 0))
        for node, lines in enumerate(labels):
            wide = max(4, *map(_cells, lines)) * _CHARACTER + _PADDING
            self._sizes[node] = self._turned((wide, len(lines) * _LINE + _PADDING))
        self._thickness = [max(self._sizes[x][0] for x in layer) for layer in self._layers]
        room_along, room_across = self._turned((_ROOM_WIDE, _ROOM_TALL))
        gaps = len(self._layers) - 1
        spare = room_along - 2 * _MARGIN - sum(self._thickness)
        self._gap = min(_MOST_GAP, max(_LEAST_GAP, spare // max(1, gaps)))
        packed = max(sum(map(self._room, layer)) for layer in self._layers)
        self._breadth = max(packed, min(1.6 * packed, room_across - 2 * _MARGIN))
        length = sum(self._thickness) + gaps * self._gap
        self.width, self.height = self._turned((length + 2 * _MARGIN, self._breadth + 2 * _MARGIN))

    def _turned(self, point: _Point) -> _Point:
        """From x and y to along and across, or back."""
        return (point[1], point[0]) if self._is_top_down else point

    def _room(self, slot: int) -> float:
        return self._sizes[slot][1] + _BETWEEN_BOXES if slot < len(self._labels) else _LANE

    def _along(self, slot: int) -> float:
        depth = self._depths[slot]
        return sum(self._thickness[:depth]) + depth * self._gap + self._thickness[depth] / 2

    def _across(self) -> dict[int, float]:
        """Each slot is drawn towards its neighbours, and keeps its place in the layer's order."""
        neighbours = defaultdict(list)
        for route in self._routes.values():
            for a, b in pairwise(route):
                neighbours[a].append(b)
                neighbours[b].append(a)
        places: dict[int, float] = {}
        for layer in self._layers:
            places |= self._apart(layer, [self._breadth / 2] * len(layer))
        for layer in self._layers * _SWEEPS:
            wishes = [fmean(places[x] for x in neighbours[slot] or [slot]) for slot in layer]
            places |= self._apart(layer, wishes)
        return places

    def _apart(self, layer: list[int], wishes: list[float]) -> dict[int, float]:
        """The nearest places at which no two slots overlap. Spare room is shared out."""
        rooms = list(map(self._room, layer))
        extra = min(_BETWEEN_BOXES * 2, (self._breadth - sum(rooms)) / len(layer) * 0.7)
        offsets, taken = [], 0.0
        for room in rooms:
            offsets.append(taken + (room + extra) / 2)
            taken += room + extra
        runs: list[list[float]] = []
        for wish, offset in zip(wishes, offsets, strict=True):
            runs.append([wish - offset])
            while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
                runs[-2:] = [runs[-2] + runs[-1]]
        shifts = [min(max(0, fmean(run)), self._breadth - taken) for run in runs for _ in run]
        return {x: shift + offset for x, shift, offset in zip(layer, shifts, offsets, strict=True)}

    def _ports(self, places: dict[int, float]) -> dict[tuple[Pair, int], float]:
        """Edges that share a side of a box fan out along it, so that no arrow hides another."""
        sides = defaultdict(list)
        for edge, route in sorted(self._routes.items()):
            sides[route[0], "out"].append((places[route[1]], edge))
            sides[route[-1], "in"].append((places[route[-2]], edge))
        ports = {}
        for (node, _), members in sides.items():
            step = min(14, (self._sizes[node][1] - 6) / len(members))
            for index, (_, edge) in enumerate(sorted(members)):
                ports[edge, node] = places[node] + (index - (len(members) - 1) / 2) * step
        return ports

    def _points(self, edge: Pair, crossings: dict[int, float]) -> list[_Point]:
        """From caller to callee. Within a layer it runs straight, and so clear of every box."""
        route, points = self._routes[edge], []
        for slot in route:
            half, own = self._thickness[self._depths[slot]] / 2, self._sizes[slot][0] / 2
            reach = (own, half) if slot == route[0] else (-half, -own if own else half)
            points += [(self._along(slot) + x, crossings[slot]) for x in reach]
        return points if route[0] == edge[0] else points[::-1]

    def _on_page(self, point: _Point) -> _Pixel:
        x, y = self._turned(point)
        return round(x + _MARGIN), round(y + _MARGIN)

    def _line(self, points: list[_Point]) -> dict[str, Any]:
        onward = 1 if points[-1][0] > points[0][0] else -1
        tip = points[-1]
        end = (tip[0] - onward * _ARROW, tip[1])
        before = min(points[-2], end, key=lambda point: onward * point[0])
        points = [*points[:-2], before, end]
        path = "M{} {}".format(*self._on_page(points[0]))
        for a, b in (pair for pair in pairwise(points) if pair[0] != pair[1]):
            middle = (a[0] + b[0]) / 2
            bend = [b] if a[1] == b[1] else [(middle, a[1]), (middle, b[1]), b]
            path += "LC"[len(bend) > 1] + " ".join("{} {}".format(*self._on_page(x)) for x in bend)
        turn = 90 * self._is_top_down + 180 * (onward < 0)
        return {"d": path, "tip": (*self._on_page(tip), turn)}

    def _badges(self, lines: dict[Pair, list[_Point]]) -> dict[Pair, _Pixel]:
        """Clear of each other, and where the fewest other edges pass."""
        spots = {edge: self._spots(points, _BADGE_PLACES) for edge, points in lines.items()}
        passed = {edge: set(map(_cell, self._spots(x, _SAMPLES))) for edge, x in lines.items()}
        traffic = Counter(cell for cells in passed.values() for cell in cells)
        taken: defaultdict[_Pixel, list[_Pixel]] = defaultdict(list)

        def merit(spot: _Pixel) -> tuple[float, int]:
            others = (x for cell in _around(_cell(spot), 3) for x in taken.get(cell, ()))
            return _clearance(spot, others), -sum(traffic[x] for x in _around(_cell(spot), 1))

        badges = {}
        # A short edge has the fewest places to choose from, so it chooses first.
        for edge in sorted(spots, key=lambda edge: (len(spots[edge]), edge)):
            traffic.subtract(passed[edge])
            badges[edge] = max(spots[edge], key=merit)
            traffic.update(passed[edge])
            taken[_cell(badges[edge])].append(badges[edge])
        return badges

    def _spots(self, points: list[_Point], shares: Sequence[float]) -> list[_Pixel]:
        gaps = zip(points[1::2], points[2::2], strict=False)
        lanes = zip(points[2:-2:2], points[3:-2:2], strict=True)
        spots = [_between(a, b, t) for a, b in gaps for t in shares]
        return list(map(self._on_page, [*(_between(a, b, 0.5) for a, b in lanes), *spots]))

    def shapes(self, edges: Sequence[Pair]) -> dict[str, Any]:
        """`boxes` and `lines` are in the order of the names and the edges."""
        places = self._across()
        ports = self._ports(places)
        boxes: list[dict[str, Any]] = []
        for node, label in enumerate(self._labels):
            x, y = self._on_page((self._along(node), places[node]))
            wide, tall = map(round, self._turned(self._sizes[node]))
            boxes.append({"label": label, "frame": (x - wide // 2, y - tall // 2, wide, tall)})
        points = {
            edge: self._points(
                edge, {slot: ports.get((edge, slot), places[slot]) for slot in route}
            )
            for edge, route in self._routes.items()
        }
        lines = {x: self._line(points[x]) | {"badge": at} for x, at in self._badges(points).items()}
        lines |= {edge: _loop(boxes[edge[0]]["frame"]) for edge in edges if edge[0] == edge[1]}
        return {
            "size": (math.ceil(self.width), math.ceil(self.height)),
            "boxes": boxes,
            "lines": [lines[edge] for edge in edges],
        }


def _between(a: _Point, b: _Point, t: float) -> _Point:
    """A point of the curve that joins two layers."""
    along = 1.5 * t * (1 - t) + t**3
    across = t * t * (3 - 2 * t)
    return a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * across


def _cell(spot: _Pixel) -> _Pixel:
    return spot[0] // _CELL, spot[1] // _CELL


def _around(cell: _Pixel, reach: int) -> Iterator[_Pixel]:
    x, y = cell
    return product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))


def _clearance(spot: _Pixel, badges: Iterable[_Pixel]) -> float:
    """1 if a badge here would touch no other."""
    return min([1, *(max(abs(spot[0] - x) / 38, abs(spot[1] - y) / 18) for x, y in badges)])


def _loop(frame: Sequence[int]) -> dict[str, Any]:
    x, y = frame[0] + frame[2] - 8, frame[1]
    path = f"M{x - 22} {y}C{x - 22} {y - 18} {x} {y - 18} {x} {y - _ARROW}"
    return {"d": path, "tip": (x, y, 90), "badge": (x - 22, y - 13)}
