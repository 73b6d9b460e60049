"""Which old line became which new one.

This is git's patience diff. Running git for it would mean writing the texts to disk, and difflib
alone takes quadratic time on files with many like lines. The patiencediff package is under the GPL.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

_MOST_COMPARISONS = 40_000
_DEEPEST = 20


def line_map(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The new index of each old line that is still there."""
    found: dict[int, int] = {}
    pending = [(0, len(old), 0, len(new), 0)]
    while pending:
        a, a_end, b, b_end, depth = pending.pop()
        anchors = _anchors(old, new, a, a_end, b, b_end) if depth < _DEEPEST else []
        for i, j in anchors:
            found[i] = j
            if a < i and b < j and old[a:i] == new[b:j]:
                found.update(zip(range(a, i), range(b, j), strict=True))
            elif a < i and b < j:
                pending.append((a, i, b, j, depth + 1))
            a, b = i + 1, j + 1
        if anchors:
            pending.append((a, a_end, b, b_end, depth + 1))
            continue
        while a < a_end and b < b_end and old[a] == new[b]:
            found[a] = b
            a, b = a + 1, b + 1
        while a < a_end and b < b_end and old[a_end - 1] == new[b_end - 1]:
            a_end, b_end = a_end - 1, b_end - 1
            found[a_end] = b_end
        if 0 < (a_end - a) * (b_end - b) <= _MOST_COMPARISONS:
            matcher = SequenceMatcher(None, old[a:a_end], new[b:b_end], autojunk=False)
            for i, j, size in matcher.get_matching_blocks():
                found.update((a + i + step, b + j + step) for step in range(size))
    return found


def _anchors(
    old: Sequence[str], new: Sequence[str], a: int, a_end: int, b: int, b_end: int
) -> list[tuple[int, int]]:
    """The longest run, in order, of the lines with words that stand just once on each side."""
    if a == a_end or b == b_end:
        return []
    in_old, in_new = Counter(old[a:a_end]), Counter(new[b:b_end])
    places = dict(zip(new[b:b_end], range(b, b_end), strict=True))
    ends: list[int] = []
    lasts: list[int] = []
    links: dict[int, int | None] = {}
    for i in range(a, a_end):
        line = old[i]
        if in_old[line] == 1 and in_new.get(line) == 1 and line.strip(" \t{}()[];,"):
            j = places[line]
            if ends and ends[-1] < j:  # Most lines keep their order.
                links[i] = lasts[-1]
                ends.append(j)
                lasts.append(i)
                continue
            length = bisect_left(ends, j)
            links[i] = lasts[length - 1] if length else None
            if length == len(ends):
                ends.append(j)
                lasts.append(i)
            else:
                ends[length], lasts[length] = j, i
    run = []
    step = lasts[-1] if lasts else None
    while step is not None:
        run.append((step, places[old[step]]))
        step = links[step]
    return run[::-1]
