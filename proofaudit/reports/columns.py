"""Text in columns."""

import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from proofaudit.model.finding import Table
from proofaudit.model.spelling import shorten
from proofaudit.reports.escaping.plain_text import plain_line

_MEMBERS_ACROSS = 3
_MAX_CELL = 400


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Aligned lines, safe to print."""
    cells = [[plain_line(cell) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip_longest(*cells, fillvalue="")]
    return [
        "  ".join(
            c + " " * (w - display_width(c)) for c, w in zip(row, widths, strict=False)
        ).rstrip()
        for row in cells
    ]


def wrapped_columns(table: Table, width: int) -> list[str]:
    """A table with long cells wrapped, a few members at a time."""
    labels = max(len(row[0]) for row in (table.header, *table.rows))
    lines: list[str] = []
    for start in range(1, len(table.header), _MEMBERS_ACROSS):
        across = min(_MEMBERS_ACROSS, len(table.header) - start)
        cell_width = max(20, (width - labels) // across - 2)
        rows: list[Sequence[str]] = []
        for row in (table.header, *table.rows):
            cells = [
                shorten(c, _MAX_CELL) if len(c) > _MAX_CELL else c
                for c in row[start : start + across]
            ]
            parts = [textwrap.wrap(cell or "(none)", cell_width) for cell in cells]
            rows += zip_longest([row[0]], *parts, fillvalue="")
        lines += [*columns(rows), ""]
    return lines[:-1]


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )
