"""Texts of which parts are not known.

A *hole* stands for any text, and keeps the name of what could not be followed. A *note* stands for
none, and keeps the name of the setting that the text after it came from. Both hint at a callee.
"""

import re
from collections.abc import Iterable, Sequence

HOLE = re.compile("\0([^\1]*)\1")
NOTE = re.compile("\2([^\1]*)\1")
MOST_TEXTS = 24
"""Alternatives that are kept for one expression. A hole stands for the others."""
_MAX_LENGTH = 2000
_FIELD = re.compile(
    r"\{\{|\}\}|%%|\{(\w*)(?:[:!][^{}]*)?\}|%(?:\((\w+)\)|(\d)\$)?[-+#\d.]*[a-zA-Z]"
)


def hole(name: str = "") -> str:
    return f"\0{name}\1"


def note(name: str) -> str:
    return f"\2{name}\1"


def bare(text: str) -> str:
    """Without its notes."""
    return NOTE.sub("", text) if "\2" in text else text


def is_known(text: str) -> bool:
    return "\0" not in text


def known_part(text: str) -> str:
    return HOLE.sub("", bare(text))


def shown(text: str) -> str:
    return HOLE.sub(lambda match: f"{{{match[1].rpartition('.')[2] or '…'}}}", bare(text))


def distinct(texts: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(texts))
    return found if len(found) <= MOST_TEXTS else [*found[: MOST_TEXTS - 1], hole()]


def joined(heads: Sequence[str], tails: Sequence[str]) -> list[str]:
    """An empty value between slashes is a variable's first value, not what is sent."""
    return distinct(
        (head + (hole() if not tail and head.endswith("/") else tail))[:_MAX_LENGTH]
        if len(head) < _MAX_LENGTH
        else hole()
        for head in heads
        for tail in tails
    )


def format_pieces(template: str) -> list[tuple[str, int | str | None]]:
    """Of `%s`, `{}`, `{0}` and `{name}`: each run of text, and the argument that follows it."""
    pieces: list[tuple[str, int | str | None]] = []
    start = position = 0
    for match in _FIELD.finditer(template):
        text, start = template[start : match.start()], match.end()
        key = match[1] or match[2] or (match[3] and str(int(match[3]) - 1))
        if match[0] in ("{{", "}}", "%%"):
            pieces.append((text + match[0][0], None))
        elif key:
            pieces.append((text, int(key) if key.isdecimal() else key))
        else:
            pieces.append((text, position))
            position += 1
    return [*pieces, (template[start:], None)]
