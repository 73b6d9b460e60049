"""The ways in which people write a place in a file. Which file it is, is decided elsewhere."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofaudit.citations.prose.parsing.file_names import looks_like_file
from proofaudit.citations.prose.parsing.mentions import Form

_DASH = r"(?:-|‐|‑|‒|–|−|\\u2013)"
# These may be punctuation, as in "a.py:2 - 30 seconds", so the phrase must end at the number.
_PAUSE = (
    rf"(?:\s*+{_DASH}{{1,3}}+|—|\.\.\.|…|~)\s*+"
    r"""(?=L?[0-9]++(?:\s*+(?:$|[.,;:!?)\]`|*_"'](?![0-9]))|\s++and\b))"""
)
_JOINER = rf"(?:{_DASH}:?|\.\.=?|{_PAUSE})"
_NUMBERS = rf"L?([0-9]{{1,9}}+)(?:C[0-9]++)?(?:{_JOINER}L?([0-9]{{1,9}}+)(?:C[0-9]++)?)?+"
# Versions, image tags, percentages and dates go on where a citation stops.
_STOPS = rf"(?![^\W_]|_++[^\W_]|%|(?:\.|{_DASH})[0-9])"
_PLACE = re.compile(rf"(?::|#(?=L)){_NUMBERS}{_STOPS}")
_MEMBER = re.compile(rf",[ \t]?{_NUMBERS}{_STOPS}(?!:[0-9])")
_AFTER_MEMBER = re.compile(r"\s*+(?:[^\w\s]|$|and\b|or\b)")
# Read backwards from the colon, so that the search for a path's start is bounded.
_PATH_BACKWARDS = re.compile(r"(?:[\w./+@~-]|[0-9A-Fa-f]{2}%)*")
_URL = re.compile(r"://[^\s<>`)\]\"]*+")
_PINNED_URL = re.compile(r"\]\([^\s)]*/[0-9a-f]{7,64}/")
_CODE = re.compile(r"(`(?<![`\\]`)`{0,2}+)(?!`)(.{1,1000}?)(?<![`\\])\1(?!`)", re.DOTALL)
_FILE_NAME = re.compile(r"(?<![\w./+@~-])[\w./+@~-]{1,300}+")
_PORT_WORDS = re.compile(
    r"\b(?:ports?|listen(?:s|ing)?|serv(?:es?|ed|ing)|bind(?:s|ing)?|bound|addr(?:ess)?)"
    r"(?:\s++(?:on|to|at|is))?[\s`(=]*+$",
    re.IGNORECASE,
)
_LINK_TARGET = re.compile(r"\]\((?:<([^<>\n]++)|([^\s()]*+(?:\([^\s()]*+\)[^\s()]*+)*+))$")
_LABEL = re.compile(r"[^\[\]]*+(?=\]\(<?$)")
# These two are compiled on first use, which most runs never come to.
_LINES_IN_LABEL = (
    r"(?i)(?:(?:(?<=\blines )|(?<=\bline )|(?<=\bll\. )|(?<=\bl\. ))"
    r"|(?:(?<![\w-])(?=L)|(?<![^\[`*]):?)(?=L?[0-9]++(?:\W*+$|\W*+L?[0-9]| (?:to|of|in) )))"
    rf"L?([0-9]{{1,9}}+)(?:\s*+(?:{_JOINER}|to|through)\s*+L?([0-9]{{1,9}}+))?+{_STOPS}"
)
_MORE_LINES = (
    rf"(?:(?::[0-9]++)?[ \t]*+(?:{_DASH}++|[—…~/&]|\\u2014|\.\.++|to\b|through\b|and\b)\s*+"
    rf"|`\s*+(?:{_DASH}|—|to\b|through\b)\s*+`(?=L?[0-9]++`))L?([0-9]{{1,9}}+)(?![\w%]|\.[0-9])"
)
_QUERY = "?plain=1"
_LONGEST_PATH = 300
_FARTHEST_NAME = 2000


@dataclass(slots=True, eq=False)
class Spelling:
    """One written place, as offsets into its passage."""

    form: Form
    source: str
    start: int
    path_end: int
    """Equal to `start` where the file is named earlier."""
    numbers: re.Match[str]
    wide: str = ""
    """The path if it began at the backtick before it, for names with spaces or brackets."""
    head: "Spelling | None" = None
    """The citation that names the file of a continuation or of a member of a list."""
    echoes: list["Spelling"] = field(default_factory=list)
    """The same place again, in the other half of a link."""

    @property
    def end(self) -> int:
        return self.numbers.end()

    @property
    def lines(self) -> tuple[int, int]:
        return int(self.numbers[1]), int(self.numbers[2] or self.numbers[1])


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


class Scanner:
    """Reads the passages of one paragraph, remembering the file that was named last."""

    def __init__(self) -> None:
        self._named: Spelling | str | None = None
        self._unread: list[tuple[str, int]] = []
        """Text since then, which only a continuation needs to search."""

    def scan(self, text: str, code: Regions) -> Iterator[Spelling]:
        urls = Regions([match.span() for match in _URL.finditer(text)])
        position = 0
        last: Spelling | None = None
        for numbers in _PLACE.finditer(text):
            if numbers.start() < position:
                continue
            if urls.around(numbers.start()):
                if last and _is_label_of(last, text, numbers):
                    at = numbers.start()
                    last.echoes.append(Spelling("link", "", at, at, numbers))
                continue
            found = self._spelling(text, numbers, code, position)
            if found is None:
                continue
            after, position = position, found.end
            if found.form == "link" and last and _is_label_of(last, text, numbers):
                # The target says best which file is meant; the label is rewritten with it.
                found.echoes.append(last)
            else:
                if found.form == "link":
                    found.echoes += _lines_in_label(found, text, after)
                if last:
                    yield last
            is_pinned = _PINNED_URL.match(text, found.end + text.startswith("`", found.end))
            last = None if is_pinned else found
            if found.form != "continued" and looks_like_file(found.source):
                self._named, self._unread = None if is_pinned else found, []
            while last and (member := _member(text, last, code)):
                yield last
                last, position = member, member.end
        if last:
            yield last
        self._unread.append((text, position))

    def _note_names(self, text: str, start: int, end: int) -> None:
        for match in _FILE_NAME.finditer(text, start, end):
            name = match[0].rstrip(".")
            if looks_like_file(name) and not text.startswith("(", match.end()):
                if name.startswith("//"):
                    self._named = None
                elif not isinstance(self._named, Spelling) or not (
                    f"/{self._named.source}".endswith(f"/{name}")
                ):
                    self._named = name

    def _spelling(
        self, text: str, numbers: re.Match[str], code: Regions, after: int
    ) -> Spelling | None:
        mark = numbers.start()
        is_link = text[mark] == "#"
        end = mark - len(_QUERY) if is_link and text.endswith(_QUERY, 0, mark) else mark
        before = text[max(after, end - _LONGEST_PATH) : end]
        backwards = _PATH_BACKWARDS.match(before[::-1])
        source = backwards[0][::-1] if backwards else ""
        span = code.around(mark)
        if is_link and (target := _LINK_TARGET.search(before)):
            source = target[1] or target[2]
        elif not span and text.startswith("_", numbers.end()):
            source = source.removeprefix("_").removeprefix(
                "_" * text.startswith("__", numbers.end())
            )
        if text.endswith("\\", 0, end - len(source)):
            source = source.removeprefix("u2013")  # The rest of an escaped dash.
        source = source.lstrip("-")
        if source in ("", "/"):
            return None if is_link else self._continuation(text, numbers, span, after)
        start = end - len(source)
        name = source.rpartition("/")[2]
        if len(source) >= _LONGEST_PATH or not any(map(str.isalpha, name)):
            return None
        if text[start - 1 : start] == ":" and start > after and not looks_like_file(source):
            return None
        wide = text[span[0] : end] if span and end - _LONGEST_PATH < span[0] < start else ""
        return Spelling("link" if is_link else "path", source, start, end, numbers, wide)

    def _continuation(
        self, text: str, numbers: re.Match[str], span: tuple[int, int] | None, after: int
    ) -> Spelling | None:
        mark = numbers.start()
        before = text[max(after, mark - _LONGEST_PATH) : mark]
        follows_citation = after > 0 and not before.strip(" ,/")
        if span:
            stands_alone = span[0] == mark or follows_citation
        elif before.endswith(("`", "*")):
            stands_alone = before.endswith("**") and before[-3:-2] in ("", " ", "(")
            stands_alone |= looks_like_file(before.rstrip("`*"))
        else:
            opens = not before or before[-1] in " \t\n(/,"
            stands_alone = opens and not before.rstrip()[-1:].isdigit()
        # `a.py:10:5` gives a column.
        if not stands_alone or (after and not before) or _PORT_WORDS.search(before[-30:]):
            return None
        for earlier, start in self._unread:
            self._note_names(earlier, max(start, len(earlier) - _FARTHEST_NAME), len(earlier))
        self._unread = []
        self._note_names(text, max(after, mark - _FARTHEST_NAME), mark)
        named = self._named
        if isinstance(named, Spelling):
            return Spelling("continued", named.source, mark, mark, numbers, named.wide, named)
        return Spelling("continued", named, mark, mark, numbers) if named else None


def _member(text: str, last: Spelling, code: Regions) -> Spelling | None:
    numbers = _MEMBER.match(text, last.end)
    if numbers is None:
        return None
    # In "a.go:10, 3 times over", the 3 is no line.
    is_tight = text[last.end + 1] not in " \t" or numbers[2] or code.around(last.end)
    if not is_tight and not _AFTER_MEMBER.match(text, numbers.end()):
        return None
    start = numbers.start() + 1 + (text[last.end + 1] in " \t")
    head = last.head if last.start == last.path_end else last
    return Spelling("listed", last.source, start, start, numbers, last.wide, head)


def may_run_on(text: str, end: int, last_line: int) -> bool:
    """Whether a number after the citation that stops at `end` may be one more of its lines."""
    more = re.compile(_MORE_LINES).match(text, end)
    return more is not None and int(more[1]) > last_line


def _lines_in_label(link: Spelling, text: str, after: int) -> Iterator[Spelling]:
    """The numbers of `[lines 3-4](a.py#L3-L4)` and `[L3](a.py#L3)`, if they are the target's."""
    opening = text.rfind("[", max(0, link.start - _LONGEST_PATH), link.start)
    label = _LABEL.match(text, opening + 1, link.start) if opening >= 0 else None
    if label:
        first, last = link.lines
        start = max(after, label.start())
        for numbers in re.compile(_LINES_IN_LABEL).finditer(text, start, label.end()):
            if (int(numbers[1]), int(numbers[2] or last)) == (first, last):
                yield Spelling("link", "", numbers.start(), numbers.start(), numbers)


def _is_label_of(label: Spelling, text: str, numbers: re.Match[str]) -> bool:
    """Whether this is `[a.py:3](src/a.py#L3)`, which is one citation written twice."""
    if numbers.start() - label.end > _LONGEST_PATH or text[numbers.start()] != "#":
        return False
    rest, opens, target = text[label.end : numbers.start()].partition("](")
    name = label.source.rpartition("/")[2]
    return (
        bool(opens)
        and "[" not in rest
        and target.removesuffix(_QUERY).endswith(name)
        and not any(map(str.isspace, target))
        and label.lines == (int(numbers[1]), int(numbers[2] or numbers[1]))
    )
