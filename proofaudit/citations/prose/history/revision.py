"""What became of a range of lines between two versions of a file."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

from proofaudit.citations.prose.history.code_lines import code_lines
from proofaudit.citations.prose.history.fate import Landing
from proofaudit.citations.prose.history.line_diff import line_map

_INDENTED_LANGUAGES = (".py", ".pyi", ".yaml", ".yml")
# Less text than this can turn up elsewhere by chance.
_DISTINCTIVE = 16
_NEIGHBOURS = 6


class Version:
    def __init__(self, path: str, lines: Sequence[str]) -> None:
        self.path = path
        self.lines = list(map(str.rstrip, lines))

    @cached_property
    def code(self) -> tuple[list[int], list[str]]:
        """The index of each line that holds code, and that code without comments or alignment."""
        lines = code_lines(self.path, self.lines)
        code = list(map(" ".join, map(str.split, lines)))
        indexes = list(compress(range(len(code)), code))
        if self.path.endswith(_INDENTED_LANGUAGES):
            return indexes, [lines[i][: lines[i].index(code[i][0])] + code[i] for i in indexes]
        return indexes, list(filter(None, code))


class _Comparison:
    """Two sequences of lines. Indexes count from 0, and ranges leave out their end."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self.old = old
        self.new = new

    @cached_property
    def map(self) -> dict[int, int]:
        return line_map(self.old, self.new)

    @cached_property
    def _places(self) -> tuple[dict[str, list[int]], ...]:
        places: tuple[dict[str, list[int]], ...] = defaultdict(list), defaultdict(list)
        for found, lines in zip(places, (self.old, self.new), strict=True):
            for index, line in enumerate(lines):
                found[line].append(index)
        return places

    def find(self, start: int, end: int) -> int | None:
        """Where the lines now start, if they are all there, together, and it is surely they."""
        if self.old == self.new:
            return start
        wanted = self.old[start:end]
        offsets = {self.map[i] - i for i in range(start, end) if i in self.map}
        fitting = [o for o in offsets if start + o >= 0 and self.new[start + o : end + o] == wanted]
        if len(fitting) == 1 and (fitting == [0] or self._has_company(start, end)):
            return start + fitting[0]
        # A diff sees a block that changed places with another as deleted and added.
        if fitting or sum(len(line.strip()) for line in wanted) >= _DISTINCTIVE:
            before, after = self._occurrences(wanted, 0), self._occurrences(wanted, 1)
            if len(before) == len(after) == 1:
                return after[0]
            # Where both copies of a line moved, its neighbours say which is which.
            among = [at for at in after if self._has_same_surroundings(start, end, at)]
            if len(before) == len(after) and len(among) == 1:
                return among[0]
        return None

    def _has_company(self, start: int, end: int) -> bool:
        """A lone `return err` in a rewritten function is not the one that was cited."""
        near = range(max(0, start - _NEIGHBOURS), min(len(self.old), end + _NEIGHBOURS))
        worded = [i for i in near if any(map(str.isalnum, self.old[i]))]
        others = [i for i in worded if not start <= i < end]
        return not others or sum(i in self.map for i in worded) > 1

    def _has_same_surroundings(self, start: int, end: int, at: int) -> bool:
        reach = min(start, at, 2)
        return reach > 0 and self.old[start - reach : start] == self.new[at - reach : at]

    def _occurrences(self, wanted: list[str], side: int) -> list[int]:
        lines, places = (self.old, self.new)[side], self._places[side]
        step = min(range(len(wanted)), key=lambda i: len(places.get(wanted[i], ())))
        starts = (at - step for at in places.get(wanted[step], ())[:100] if at >= step)
        return [at for at in starts if lines[at : at + len(wanted)] == wanted]


class Revision:
    def __init__(self, old: Version, new: Version) -> None:
        self.old = old
        self.new = new
        self._text = _Comparison(old.lines, new.lines)

    @cached_property
    def _code(self) -> _Comparison:
        return _Comparison(self.old.code[1], self.new.code[1])

    # Implements: SW-REQ-302
    def follow(self, start_line: int, end_line: int) -> Landing:
        start, end = start_line - 1, end_line
        if (at := self._text.find(start, end)) is not None:
            return Landing("same", at + 1, at + end - start)
        if (found := self._through_comments(start, end)) is not None:
            return Landing("comments", found[0] + 1, found[1])
        return self._guess(start, end)

    def _through_comments(self, start: int, end: int) -> tuple[int, int] | None:
        old, new = self.old.code[0], self.new.code[0]
        first, last = bisect_left(old, start), bisect_right(old, end - 1)
        if first == last:
            return self._comment_block(start, end, first)
        at = self._code.find(first, last)
        if at is None:
            return None
        after = at + last - first
        # Comments at either end of the range stay in it, as far as they are still there.
        floor = new[at - 1] + 1 if at else 0
        ceiling = new[after] if after < len(new) else len(self.new.lines)
        top, bottom = self._text.map.get(start, -1), self._text.map.get(end - 1, -1)
        if start == old[first] or not floor <= top <= new[at]:
            top = max(floor, new[at] - (old[first] - start))
        if end - 1 == old[last - 1] or not new[after - 1] <= bottom < ceiling:
            bottom = min(ceiling - 1, new[after - 1] + (end - 1 - old[last - 1]))
        return top, bottom + 1

    def _comment_block(self, start: int, end: int, next_code: int) -> tuple[int, int] | None:
        """A range with no code in it keeps its place above the code that follows it."""
        old, new = self.old.code[0], self.new.code[0]
        at = self._code.map.get(next_code) if next_code < len(old) else len(new)
        if at is None:
            return None
        floor = new[at - 1] + 1 if at else 0
        ceiling = new[at] if at < len(new) else len(self.new.lines)
        comments = [index for index in range(floor, ceiling) if self.new.lines[index]]
        if not comments:
            return None
        offset = floor - (old[next_code - 1] + 1 if next_code else 0)
        top = self._text.map.get(start, start + offset)
        bottom = self._text.map.get(end - 1, end - 1 + offset)
        top, bottom = (min(max(index, comments[0]), comments[-1]) for index in (top, bottom))
        return min(top, bottom), bottom + 1

    def _guess(self, start: int, end: int) -> Landing:
        """What stands between the nearest lines that are still there."""
        kept = self._text.map
        top = kept.get(start)
        if top is None:
            top = next((kept[i] + 1 for i in range(start - 1, -1, -1) if i in kept), 0)
        bottom = kept.get(end - 1)
        if bottom is None:
            below = (kept[i] for i in range(end, len(self.old.lines)) if i in kept)
            bottom = next(below, len(self.new.lines)) - 1
        return Landing("edited", top + 1, bottom + 1) if top <= bottom else Landing("edited")
