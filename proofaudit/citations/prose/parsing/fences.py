"""Where fenced code ends. A fence that nothing closes must not hide the rest of a document."""

import re

FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?(`{3,}+(?![^`]*+`)|~{3,}+)")

_LINE = re.compile(r"(\s*\n)?+([ \t>]*+)([^\n]*+)\n?")
_NEW_BLOCK = re.compile(r"(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]")
_SHORTEST = 3
_LIST_INDENT = 2
# Each costs a search to the end of the text. Past this many, all the rest is read as prose.
_MOST_UNCLOSED = 5


class Fences:
    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed = 0

    def end_of(self, opening: re.Match[str], start: int) -> int:
        """Where prose goes on, for code that begins at `start`: there, if the code has no end."""
        if self._unclosed >= _MOST_UNCLOSED:
            return start
        fence, column = opening[1], _width(opening.string[: opening.start(1)])
        for line in _LINE.finditer(self._text, start):
            gap, indent, rest = line[1], line[2], line[3].rstrip()
            if rest.startswith(fence) and not rest.strip(fence[0]):
                return line.end()
            # The list item or quotation that holds the fence ends, and the fence with it.
            is_outside = rest and column >= _LIST_INDENT and _width(indent) < column
            if is_outside and (gap or _NEW_BLOCK.match(rest)):
                return line.start()
        self._unclosed += 1
        return start


def is_underline(line: str, above: str) -> bool:
    """Outside Markdown, a row of tildes or backticks mostly marks a heading or a break."""
    row, title = line.strip(), above.strip()
    if row.strip(row[0]):
        return False
    return len(row) > _SHORTEST or (bool(title) and (row[0] == "~" or len(title) <= len(row)))


def _width(indent: str) -> int:
    return len(indent.expandtabs(4))
