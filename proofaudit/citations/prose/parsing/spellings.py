"""What the scanners of forms share: a written place, and how its numbers are spelled."""

import re
from bisect import bisect_right

from msgspec import Struct

from proofaudit.citations.prose.parsing.mentions import Form, MentionOffsets

DASH = r"(?:-|‐|‑|‒|–|−|\\u2013)"
# These may be punctuation, as in "a.py:2 - 30 seconds", so the phrase must end at the number.
_PAUSE = (
    rf"(?:\s*+{DASH}{{1,3}}+|—|\.\.\.|…|~)\s*+"
    r"""(?=L?[0-9]++(?:\s*+(?:$|[.,;:!?)\]`|*_"'](?![0-9]))|\s++and\b))"""
)
JOINER = rf"(?:{DASH}:?|\.\.=?|{_PAUSE})"
NUMBERS = rf"L?([0-9]{{1,9}}+)(?:C[0-9]++)?(?:{JOINER}L?([0-9]{{1,9}}+)(?:C[0-9]++)?)?+"
# Versions, image tags, percentages and dates go on where a citation stops.
STOPS = rf"(?![^\W_]|_++[^\W_]|%|(?:\.|{DASH})[0-9])"
LONGEST_PATH = 300

# Read backwards, so that the search for a path's start is bounded. Web frameworks have folders
# such as `[...slug]`, `(shop)` and `$id`.
_PATH_BACKWARDS = re.compile(
    r"(?:(?<=/)\)[\w.-]++\(|(?<=[/.])(?:\]\][\w.=-]++\[\[|\][\w.=-]++\[)|(?<=/)…|(?<=\w)\$(?=/)"
    r"|[\w./+@~-]|[0-9A-Fa-f]{2}%|(?<=//):elif)*"
)
# markdown-it-py gives no offsets within a block, and a fix needs them.
_CODE = re.compile(r"(`(?<![`\\]`)`{0,2}+)(?!`)(.{1,1000}?)(?<![`\\])\1(?!`)", re.DOTALL)


class Spelling(Struct, eq=False):
    """One written place, as offsets into its passage."""

    form: Form
    source: str
    start: int
    path_end: int
    """Equal to `start` where the file is named elsewhere."""
    numbers: re.Match[str]
    """Its groups are the first line and the last, or else the symbol."""
    wide: str = ""
    """The path if it began at the backtick before it, for names with spaces."""
    head: "Spelling | None" = None
    """The citation that names the file of a continuation or of a member of a list."""
    echoes: list["Spelling"] = []
    """The same place again, in the other half of a link."""
    path: tuple[int, int] | None = None
    """Where the path stands, if it is apart from the numbers."""
    trimmings: list[tuple[int, int]] = []
    """Other text that belongs to the citation, and not to the claim."""
    owners: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        return self.numbers.end()

    @property
    def lines(self) -> tuple[int, int]:
        if self.form == "symbol":
            return 0, 0
        return int(self.numbers[1]), int(self.numbers[2] or self.numbers[1])

    @property
    def place(self) -> MentionOffsets:
        first = self.numbers.span(1)
        has_last = self.form != "symbol" and self.numbers[2]
        last = self.numbers.span(2) if has_last else (first[1], first[1])
        return MentionOffsets(*(self.path or (self.start, self.path_end)), *first, *last)

    @property
    def extents(self) -> list[tuple[int, int]]:
        return [*((one.start, one.end) for one in (self, *self.echoes)), *self.trimmings]


class Regions:
    """Ranges of a text that do not overlap, in order."""

    def __init__(self, ranges: list[tuple[int, int]]) -> None:
        self.ranges = ranges
        self._starts = [start for start, _ in ranges]

    def around(self, offset: int) -> tuple[int, int] | None:
        index = bisect_right(self._starts, offset) - 1
        return self.ranges[index] if index >= 0 and offset < self.ranges[index][1] else None


def code_spans(text: str) -> Regions:
    return Regions([match.span(2) for match in _CODE.finditer(text)])


def path_before(text: str, end: int, floor: int = 0) -> str:
    backwards = _PATH_BACKWARDS.match(text[max(floor, end - LONGEST_PATH) : end][::-1])
    return backwards[0][::-1] if backwards else ""
