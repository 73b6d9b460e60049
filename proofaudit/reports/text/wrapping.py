"""Fits lines to a terminal, and leaves whole what must be clicked or pasted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from proofaudit.reports.columns import display_width

_WORD = re.compile(
    r"""
    (\s*)
    ( (?<=:\ )proof\ [a-z].*        # a command that ends a line
    | (?:`[^`]*`|\S|\s+(?=::))+     # a CI runner would obey a line that starts with `::`
    )
    """,
    re.VERBOSE,
)
_STEP_COMMAND = re.compile(r" +(?:run|see|or): ")
_STEP_NUMBER = re.compile(r" +\d+\. ")
_COLUMN = re.compile(r"(?<=\S)  +(?=\S)")
_COLOR = re.compile(r"\x1b\[\d+m")
_NARROWEST_COLUMN = 20
_GAP = 2
_BELOW_A_ROW = 4


class _Cell(NamedTuple):
    gap: str
    text: str


# Implements: SW-REQ-813
def wrapped(text: str, width: int) -> str:
    """Breaks only at spaces outside commands, so a path or a command may stick out."""
    parts = (part for line in text.split("\n") for part in _between_columns(line, width))
    return "\n".join(row for part in parts for row in _rows(part, width))


def cut_to_fit(line: str, width: int) -> str:
    """The whole words that fit."""
    if _shown_width(line) <= width:
        return line
    return next(_rows(line, width - 2)) + " …"


def with_names(lead: str, names: Sequence[str], tail: str, width: int) -> str:
    """`lead: a, b and 3 more` and `tail`, with as many names as fit, and at least one.

    A name that repeats is shown once, and counted each time.
    """
    line, shown, left = lead + tail, [], len(names)
    for name, times in Counter(names).items():
        shown.append(name)
        left -= times
        rest = f" and {left} more" if left else ""
        longer = f"{lead}: {', '.join(shown)}{rest}{tail}"
        if len(shown) == 1 or _shown_width(longer) <= width:
            line = longer
        elif _shown_width(longer) - len(rest) > width:
            break
    return line


def _stays_whole(line: str, width: int) -> bool:
    return _shown_width(line) <= width or bool(_STEP_COMMAND.match(line))


# Implements: SW-REQ-866
def _between_columns(line: str, width: int) -> Iterator[str]:
    """A cell with no room goes below, whole. Its padding counts, so all rows break alike."""
    cells = [] if _stays_whole(line, width) else _cells(line)
    if len(cells) < 2:
        yield line
        return
    indent = " " * min(len(cells[0].gap) + _BELOW_A_ROW, width // 2)
    row = cells[0].gap + cells[0].text
    for cell, following in zip_longest(cells[1:], cells[2:]):
        room = width - _shown_width(row) - len(cell.gap)
        needed = _shown_width(cell.text)
        if following:
            needed += len(following.gap) - _GAP
        elif room >= _NARROWEST_COLUMN:
            needed = max(_shown_width(word) for _, word in _WORD.findall(cell.text))
        if needed <= room:
            row += cell.gap + cell.text
        else:
            yield row
            row = indent + cell.text
    yield row


def _cells(line: str) -> list[_Cell]:
    cells: list[list[str]] = []
    for space, word in _WORD.findall(line):
        if len(space) >= _GAP or not cells:
            cells.append([])
        cells[-1] += space, word
    return [_Cell(gap, "".join(words)) for gap, *words in cells]


def _rows(line: str, width: int) -> Iterator[str]:
    if _stays_whole(line, width):
        yield line
        return
    hanging = " " * _hanging_indent(_COLOR.sub("", line), width)
    row, used = "", 0
    for space, word in _WORD.findall(line):
        needed = len(space) + _shown_width(word)
        if used > len(hanging) and used + needed > width:
            yield row
            row, used = hanging + word, len(hanging) + _shown_width(word)
        else:
            row, used = row + space + word, used + needed
    yield row


def _hanging_indent(line: str, width: int) -> int:
    """Under the last column of a table if there is room, or else a little further in."""
    if number := _STEP_NUMBER.match(line):
        return number.end()
    starts = [display_width(line[: gap.end()]) for gap in _COLUMN.finditer(line[:width])]
    if starts and starts[-1] <= width - _NARROWEST_COLUMN:
        return starts[-1]
    return min(len(line) - len(line.lstrip()) + 2, width // 2)


def _shown_width(text: str) -> int:
    return display_width(_COLOR.sub("", text))
