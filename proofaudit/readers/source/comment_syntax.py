"""Finds the comments of files that have no grammar here, by their comment syntax."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple


class CommentSpan(NamedTuple):
    """A comment, with and without its delimiters, as offsets into the text."""

    start: int
    body_start: int
    body_end: int
    end: int
    inner: bool = False


def line(opener: str) -> str:
    return rf"(?:{opener})([^\n]*)"


def block(opener: str, closer: str) -> str:
    return rf"(?:{opener})((?s:.*?))(?:{closer}|\Z)"


_ANY = (line(r"^[ \t]*(?://+|#+|--+|;+|%+)"), block(r"^[ \t]*/\*+", r"\*/"), block("<!--", "-->"))


def comment_spans(patterns: tuple[str, ...], text: str) -> Iterator[CommentSpan]:
    """A comment's pattern has one group, its body. What only hides comments has no plain group."""
    for match in _scanner(patterns or _ANY).finditer(text):
        if match.lastindex and not match.lastgroup:
            yield CommentSpan(match.start(), *match.span(match.lastindex), match.end())


@functools.cache
def _scanner(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)
