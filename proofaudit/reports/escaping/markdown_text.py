"""Keeps users' text as text in Markdown, as GitHub and GitLab render it."""

import re
from collections.abc import Iterable, Sequence

from proofaudit.reports.escaping.plain_text import plain, plain_line, visible

# An underscore inside a word starts no emphasis, so snake_case stays readable.
_MARKUP = re.compile(r"[\\`*\[\]<>&|~${]|(?<![^\W_])_|_(?![^\W_])|(?<!\w)#")
_BLOCK_START = re.compile(r"^(?:\d{1,9}[.)](?= |$)|[+=:/-])")
# Forges turn these into links, mentions and emoji even behind a backslash, but not inside code.
_LINKED = re.compile(r"@\w|://|www\.|[#!]\d|(?<!\w):[\w+-]{1,50}:", re.IGNORECASE)
_SPACE = re.compile(r"[ \t]+")
_BACKTICKS = re.compile(r"`+")


# Implements: SW-REQ-400
def prose(text: str) -> str:
    """On one line, for a paragraph, a heading or a list item."""
    return _prose(text, in_cell=False)


def cell(text: str) -> str:
    """For a table, with its line breaks kept."""
    return "<br>".join(_prose(line, in_cell=True) for line in text.strip().split("\n"))


def code(text: str, *, in_cell: bool = False) -> str:
    """A code span on one line, or nothing for blank text."""
    line = _one_line(text)
    if not line.strip():
        return ""
    ticks = _longer_than_any_run(line, 1)
    pad = " " if line[0] in "` " or line[-1] in "` " else ""
    span = plain_line(f"{ticks}{pad}{line}{pad}{ticks}")
    return span.replace("|", r"\|") if in_cell else span


def prose_with_code(text: str, *, in_cell: bool = False) -> str:
    """For a message or a fix: what stands in backticks is code, and the rest is text."""
    parts = text.split("`")
    if len(parts) % 2 == 0 or not all(part.strip() for part in parts[1:-1]):
        return _prose(text, in_cell)
    pieces = []
    for index, part in enumerate(parts):
        if index % 2:
            pieces.append(code(part, in_cell=in_cell))
            continue
        inner = _prose(part, in_cell)
        # Two code spans that touch would read as one.
        before = index > 0 and (part[:1].isspace() or inner.startswith("`"))
        after = index < len(parts) - 1 and (part[-1:].isspace() or inner.endswith("`"))
        pieces.append(" " * before + inner + " " * after)
    return "".join(pieces).strip()


def fence(text: str, language: str = "") -> str:
    """A code block that nothing in `text` can close."""
    body = plain(text.replace("\r\n", "\n")).removesuffix("\n")
    ticks = _longer_than_any_run(body, 3)
    return f"{ticks}{language}\n{body}\n{ticks}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Each cell has been through `cell`, or `code` with `in_cell`."""
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _prose(text: str, in_cell: bool) -> str:
    words = _SPACE.split(_one_line(text.strip()))
    line = " ".join(
        code(word, in_cell=in_cell) if _LINKED.search(word) else _MARKUP.sub(r"\\\g<0>", word)
        for word in words
    )
    return _BLOCK_START.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", line)


def _one_line(text: str) -> str:
    return visible(text.replace("\r\n", " ").replace("\n", " "))


def _longer_than_any_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
