"""Pairs the alternatives of two choices, which have no keys and may stand in any order."""

from collections import Counter
from collections.abc import Callable, Sequence

from proofaudit.model.contracts.description import ValueShape

_SKETCH_DEPTH = 4
_MAX_TRIALS = 2500


class Sketches:
    """The shapes of one API. Two with the same sketch are equal in their upper levels."""

    def __init__(self, shapes: Sequence[ValueShape]) -> None:
        self.shapes = shapes
        self._known: dict[tuple[int, int], int] = {}

    def of(self, index: int, depth: int = _SKETCH_DEPTH) -> int:
        if depth and (index, depth) not in self._known:
            shape = self.shapes[index]
            members = shape.members.items()
            below = frozenset((key, x.required, self.of(x.shape, depth - 1)) for key, x in members)
            choices = frozenset(self.of(x, depth - 1) for x in shape.alternatives)
            limits = frozenset((*shape.bounds.items(), *shape.constraints.items()))
            self._known[index, depth] = hash((shape.type, shape.values, limits, below, choices))
        return self._known.get((index, depth), 0)


def pair_alternatives(
    given: Sequence[int],
    taken: Sequence[int],
    of_given: Sketches,
    of_taken: Sketches,
    fits: Callable[[int, int], bool],
) -> dict[int, int]:
    """For each alternative that one side may give, the one that the other side takes it as."""
    pairs: dict[int, int] = {}

    def match(key: Callable[[Sketches, int], object]) -> None:
        used = set(pairs.values())
        free = [(key(of_taken, x), x) for x in taken if x not in used]
        counts = Counter(name for name, _ in free)
        unique = {name: x for name, x in free if name and counts[name] == 1}
        for index in given:
            if index not in pairs and (name := key(of_given, index)) in unique:
                pairs[index] = unique.pop(name)

    match(lambda side, index: (side.of(index), side.shapes[index].name))
    match(lambda side, index: side.of(index))
    match(
        lambda side, index: (
            side.shapes[index].name and (side.shapes[index].name, side.shapes[index].type)
        )
    )
    left = [index for index in given if index not in pairs]
    if len(left) * len(taken) > _MAX_TRIALS:
        sketches = {of_taken.of(x): x for x in taken}
        return pairs | {x: sketches[of_given.of(x)] for x in left if of_given.of(x) in sketches}
    for index in left:
        free_first = sorted(taken, key=lambda x: x in pairs.values())
        if (other := next((x for x in free_first if fits(index, x)), None)) is not None:
            pairs[index] = other
    for index in (index for index in left if index not in pairs):
        shape = of_given.shapes[index]
        free = [(_likeness(shape, of_taken.shapes[x]), x) for x in taken if x not in pairs.values()]
        if free and max(free)[0] >= 0.5:
            pairs[index] = max(free)[1]
    return pairs


def _likeness(one: ValueShape, other: ValueShape) -> float:
    keys = {*one.members, *other.members}
    shared = len(one.members.keys() & other.members.keys()) / len(keys) if keys else 1
    return shared if one.type == other.type else 0
