"""Source as text, for languages whose imports need no syntax tree.

That saves a second parse, and works where macros would break one.
"""

import re
from collections.abc import Iterable

COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
STRING = r'"(?:\\(?s:.)|[^"\\\n])*+"?'
CHARACTER = r"'(?:\\[^'\n]{1,9}|\\'|[^'\\\n])'"
TEXT_BLOCK = r'"""(?s:.*?)(?:"""+|\Z)'


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Without what the pattern finds, and with every line where it was."""
    return pattern.sub(lambda found: "\n" * found[0].count("\n") or " ", text)


def first_lines(text: str, names: Iterable[tuple[int, str]]) -> list[tuple[str, int]]:
    """Each name, given with its position, once and with the first line that has it."""
    lines: dict[str, int] = {}
    line, before = 1, 0
    for position, name in sorted(names):
        line += text.count("\n", before, position)
        before = position
        lines.setdefault(name, line)
    return list(lines.items())
