"""The forms that are not `path:line`: words, cells, the heads of fences, and `path::symbol`."""

import re
from collections.abc import Iterator, Sequence

from proofaudit.citations.prose.parsing.file_names import looks_like_file
from proofaudit.citations.prose.parsing.passages import Cell, Passage
from proofaudit.citations.prose.parsing.spellings import (
    DASH,
    JOINER,
    LONGEST_PATH,
    STOPS,
    Spelling,
    path_before,
)

_RANGE = (
    rf"L?([0-9]{{1,9}}+)(?:(?:{JOINER}| ?(?:{DASH}|—) ?|\s(?:to|through)\s)L?([0-9]{{1,9}}+))?+"
    + STOPS
)
_NUMBERS = re.compile(_RANGE)
_LINES = re.compile(rf"(?:\b[Ll]ines?\**:?\**\s{{1,6}}|(?<![^\s(†])(?=L[0-9])){_RANGE}")
_SEPARATOR = re.compile(r",\s?(?:and\s)?|\s(?:and|&)\s|/")
_GOES_ON = re.compile(r"\s*+(?:[^\w\s]|$|(?:and|of|in|from)\b)")
_PATH = rf"(?:[\w./+@~-]|\[[\w.-]++\]){{1,{LONGEST_PATH}}}(?<!\.)"
_FILE_AFTER = re.compile(rf"\)?\s++(?:of|in|from)\s++(?:the\s++)?(?:file\s++)?\**[`\"']?({_PATH})")
_GAP_BEFORE = re.compile(r"[`\"']?\**(?:[,:]|\s[—–-])?\s++(?:(?:at|on)\s++)?[(\[]?\**$|†$")
_FENCE_HEAD = re.compile(r"(?:\w+ )?(?P<numbers>[0-9]{1,9}:[0-9]{1,9}):(?P<path>\S.*)")
_FENCE_NUMBERS = re.compile(r"([0-9]+):([0-9]+)")
_SYMBOL = re.compile(r"::([^\W\d]\w*+(?:(?:::|\.)[^\W\d]\w*+)*+)")
_LINE_COLUMN = re.compile(
    r"(?i)\W*(?:line(?:\(s\)| ?(?:#|no\b|num\w*|ranges?))?|location|(?P<or_count>lines|range))\W*"
)
_LINE_CELL = re.compile(rf"[`*]*+(?:[Ll]ines? )?{_RANGE}(?:, ?{_RANGE})*+[`*]*+")
_FILE_CELL = re.compile(rf"[`*]*+({_PATH})[`*]*+|\[[^\]]*+\]\(({_PATH})\)")
_LONGEST_GAP = 20


def symbols_in(text: str) -> Iterator[Spelling]:
    for symbol in _SYMBOL.finditer(text):
        source = path_before(text, symbol.start())
        if looks_like_file(source):
            yield Spelling("symbol", source, symbol.start() - len(source), symbol.start(), symbol)


def fence_head(info: str) -> Spelling | None:
    """`12:20:src/app.py`, as editors write it."""
    head = _FENCE_HEAD.fullmatch(info)
    if head and (numbers := _FENCE_NUMBERS.match(info, head.start("numbers"))):
        return _together([numbers], info, head.span("path"))[0]
    return None


def lines_in_words(text: str) -> Iterator[Spelling]:
    """ "lines 90-99 of x.py" and "x.py (line 5)". Without a file beside them, they are strays."""
    position = 0
    for first in _LINES.finditer(text):
        if first.start() < position:
            continue
        members = [first]
        is_plural = first[0][1:].startswith("ines")
        while is_plural and (gap := _SEPARATOR.match(text, members[-1].end())):
            more = _NUMBERS.match(text, gap.end())
            if not more or not _GOES_ON.match(text, more.end()):
                break
            members.append(more)
        position = members[-1].end()
        is_one = len(members) == 1 and not first[2]
        if is_one and is_plural and ":" in first[0]:
            continue  # "Lines: 245" is a count.
        after = _FILE_AFTER.match(text, position)
        if after and _is_path(after[1]):
            found = _together(members, text, after.span(1))
            found[0].trimmings.append((position + text.startswith(")", position), after.start(1)))
            yield from found
            position = after.end()
        elif path := _file_before(text, first.start()):
            yield from _together(members, text, path)
        elif first[2] or "ine" in first[0]:  # A lone L2 is more likely a cache.
            yield Spelling("stray", "", first.start(), first.start(), first)


def lines_in_cells(rows: Sequence[Passage]) -> dict[Passage, list[Spelling]]:
    """A path in one cell, and its lines in another."""
    # "Lines" may head a column of counts, which holds no ranges.
    with_ranges = {
        cell.heading
        for row in rows
        for cell in row.cells
        if _LINE_CELL.fullmatch(cell.text) and not cell.text.strip("`*").replace(",", "").isdigit()
    }
    return {row: list(_in_row(row, with_ranges)) for row in rows if row.cells}


def _in_row(row: Passage, with_ranges: set[str]) -> Iterator[Spelling]:
    paths = {cell: path for cell in row.cells if (path := _path_in(cell))}
    for cell in row.cells if paths else ():
        column = _LINE_COLUMN.fullmatch(cell.heading)
        if not (column and _LINE_CELL.fullmatch(cell.text)):
            continue
        members = list(_NUMBERS.finditer(row.text, cell.start, cell.start + len(cell.text)))
        before = [path for other, path in paths.items() if other.start < cell.start]
        if column["or_count"] and cell.heading not in with_ranges:
            yield Spelling("stray", "", cell.start, cell.start, members[0])
        else:
            yield from _together(members, row.text, (before or list(paths.values())[:1])[-1])


def _path_in(cell: Cell) -> tuple[int, int] | None:
    match = _FILE_CELL.fullmatch(cell.text)
    if not match or not _is_path(match[group := match.lastindex or 1]):
        return None
    return cell.start + match.start(group), cell.start + match.end(group)


def _file_before(text: str, end: int) -> tuple[int, int] | None:
    gap = _GAP_BEFORE.search(text, max(0, end - _LONGEST_GAP), end)
    if gap and _is_path(source := path_before(text, gap.start())):
        return gap.start() - len(source), gap.start()
    return None


def _is_path(name: str) -> bool:
    is_nested = "/" in name and not name.endswith((".", "/"))
    return (looks_like_file(name) or is_nested) and not name.startswith("//")


def _together(members: list[re.Match[str]], text: str, path: tuple[int, int]) -> list[Spelling]:
    source = text[path[0] : path[1]]
    found = [Spelling("worded", source, one.start(), one.start(), one) for one in members]
    found[0].path, found[0].trimmings = path, [path]
    for member in found[1:]:
        member.head = found[0]
    return found
