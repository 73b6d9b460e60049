"""The running text of a document, in pieces that keep their place in it."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.citations.prose.parsing.fences import FENCE, Fences, is_underline
from proofaudit.citations.prose.parsing.file_names import is_yaml
from proofaudit.readers.yaml.positions import Node, Positions

QUOTED_HISTORY = frozenset(
    {"lifecycle", "history", "change_history", "review", "reviews", "impact_reviews"}
)
"""YAML keys whose text says what was true once. Bringing it up to date would falsify it."""

_PLACE = re.compile(r"[:#]L?[0-9]")
# Lines that start with a letter start nothing else, so a run of them is taken as one.
_LINE = re.compile(r"\n+|(?:[ \t]*+[A-Za-z][^\n]*+\n)++|[^\n]*\n?")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]")
_UNDERLINE = re.compile(r"(?:={3,}+|-{3,}+)\s*+$")
_ITEM = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++|(?=\|))")
_SWITCH = re.compile(r"\s*+<!--\s*+cite:\s*+(on|off)\s*+-->\s*+$")
# An escaped en dash stays, since it may be part of a range.
_ESCAPE = re.compile(r"\\(?:u(?!2013)[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[^u])")
_LONGEST_SECTION = 200
_MARKDOWN = (".md", ".markdown", ".mdx")

_Match = re.Match[str] | None


class Passage(NamedTuple):
    """A paragraph, or one item of a list or row of a table, which share their `paragraph`."""

    text: str
    offset: int
    """`text[i]` stands for character `offset + i` of the document."""
    section: str
    paragraph_index: int
    paragraph: int
    """Unique in the document, where `paragraph_index` starts again in each section."""
    quote: str = ""
    """The quote character of a YAML value."""


def passages(path: str, text: str) -> Iterator[Passage]:
    if not is_yaml(path):
        return _blocks(text, 0, "", headings=True, markdown=path.lower().endswith(_MARKDOWN))
    root = Positions(text, path).root
    return _fields(root, text, "") if root else iter(())


def _fields(node: Node, text: str, keys: str) -> Iterator[Passage]:
    if node.kind == "mapping":
        for key, value in zip(node.children[::2], node.children[1::2], strict=True):
            if key.value not in QUOTED_HISTORY:
                yield from _fields(value, text, f"{keys}.{key.value}" if keys else key.value)
    elif node.kind == "sequence":
        for index, item in enumerate(node.children):
            yield from _fields(item, text, f"{keys}[{index}]")
    elif node.kind == "scalar" and _PLACE.search(node.value):
        start, end = node.start, node.end
        quote = node.style if node.style in ("'", '"') else ""
        if quote:
            start, end = text.index(quote, start) + 1, end - 1
        elif node.style:
            start = text.find("\n", start, end) + 1 or end
        body = _ESCAPE.sub(_unescape, text[start:end]) if quote == '"' else text[start:end]
        for passage in _blocks(body, start, keys[:_LONGEST_SECTION], headings=False):
            yield passage._replace(quote=quote)


def _unescape(escape: re.Match[str]) -> str:
    """Keeps the length, so that offsets into the value are offsets into the file."""
    return {"\\n": " \n", '\\"': ' "', "\\u2014": "—     "}.get(escape[0]) or " " * len(escape[0])


@functools.lru_cache(20_000)
def _shape(line: str, headings: bool) -> tuple[_Match, _Match, _Match, _Match, _Match, bool]:
    """What the line starts, and whether it ends a paragraph."""
    if line.lstrip(" \t")[:1].isalpha():
        return None, None, None, None, None, False
    opening, switch = FENCE.match(line), _SWITCH.match(line)
    heading = _HEADING.match(line) if headings else None
    underline = _UNDERLINE.match(line) if headings else None
    ends = bool(opening or switch or underline or not line.strip(" \t>\r\n"))
    return opening, switch, heading, underline, _ITEM.match(line), ends


def _blocks(
    text: str, offset: int, section: str, *, headings: bool, markdown: bool = True
) -> Iterator[Passage]:
    """Fenced code is quoted material, such as a stack trace, and is left out."""
    start: int | None = None
    index, paragraph = -1, offset
    fences, fenced_until = Fences(text), 0
    switched_off, in_paragraph = False, False
    for match in _LINE.finditer(text):
        line, here = match[0], match.start()
        if here < fenced_until:
            continue
        opening, switch, heading, underline, item, ends = _shape(line, headings)
        if (
            opening
            and not markdown
            and is_underline(line, "" if start is None else text[start:here])
        ):
            opening, underline = None, opening
        if start is not None and (ends or heading or item):
            block = text[start:here]
            if underline and block.count("\n") == 1:
                section, index = block.strip()[:_LONGEST_SECTION], -1
            yield Passage(block, offset + start, section, max(index, 0), paragraph)
            start = None
        if opening:
            fenced_until = fences.end_of(opening, match.end())
        elif switch:
            switched_off = switch[1] == "off"
        if ends or switched_off:
            in_paragraph = False
        elif heading:
            section, index = line.strip("# \t\r\n")[:_LONGEST_SECTION], -1
            yield Passage(line[heading.end() :], offset + here + heading.end(), section, 0, ~here)
            in_paragraph = False
        elif start is None:
            start = item.end() if item else 0
            start += here
            if not in_paragraph:
                index, paragraph, in_paragraph = index + 1, offset + here, True
    if start is not None:
        yield Passage(text[start:], offset + start, section, index, paragraph)
