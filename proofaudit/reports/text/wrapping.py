"""Fits lines to a terminal, and leaves whole what must be clicked or pasted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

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


# Implements: SW-REQ-813
def wrapped(text: str, width: int) -> str:
    """Breaks only at spaces outside commands, so a path or a command may stick out."""
    return "\n".join(row for line in text.split("\n") for row in _rows(line, width))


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


def _rows(line: str, width: int) -> Iterator[str]:
    if _shown_width(line) <= width or _STEP_COMMAND.match(line):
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
