"""The running text of a document, in pieces that keep their place in it."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.citations.prose.parsing.file_names import is_yaml
from proofaudit.citations.prose.parsing.mentions import might_cite
from proofaudit.readers.markdown import MarkdownBlock, markdown_blocks
from proofaudit.readers.yaml.positions import Positions, YamlNode

QUOTED_HISTORY = frozenset(
    {"lifecycle", "history", "change_history", "review", "reviews", "impact_reviews"}
)
"""YAML keys whose text says what was true once. Bringing it up to date would falsify it."""

_ITEM = r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++|(?=\|))"
# What looks like an item or a row stands alone, even where Markdown would run it on.
_PIECE = re.compile(rf"(?:{_ITEM}| {{0,3}}#{{1,6}}[ \t])?+(.++\n?(?:(?!{_ITEM}).++\n?)*+)")
_CAPTION = re.compile(
    r"(?i)\**+(?:(?:current|existing|actual|the)(?:ly)? ?)?(?:code|implementation)?[*:]++"
)
_SWITCH = re.compile(r"\s*+<!--\s*+cite:\s*+(on|off)\s*+-->\s*+$")
# Outside Markdown, a row of tildes or backticks mostly marks a heading or a break.
_UNDERLINE = re.compile(r"(?m)^(?:~{4,}+|`{4,}+)(?=\s*?$)|(?:\A|(?<=\n\n))\w.*+\n~~~(?=\s*?$)")
# An escaped en dash stays, since it may be part of a range.
_ESCAPE = re.compile(r"\\(?:u(?!2013)[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[^u])")
_LONGEST_SECTION = 200
_MARKDOWN = (".md", ".markdown", ".mdx")


class Cell(NamedTuple):
    text: str
    start: int
    heading: str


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
    cells: tuple[Cell, ...] = ()
    fence: MarkdownBlock | None = None
    """The code under it."""
    is_fence_head: bool = False


def passages(path: str, text: str) -> Iterator[Passage]:
    if not is_yaml(path):
        is_markdown = path.lower().endswith(_MARKDOWN)
        blocks = _parse(text if is_markdown else _UNDERLINE.sub(_as_markdown, text))
        return _passages(text, blocks, 0, "", headings=True)
    root = Positions(text, path).root
    return _fields(root, text, "") if root else iter(())


def _fields(node: YamlNode, text: str, keys: str) -> Iterator[Passage]:
    if node.kind == "mapping":
        for key, value in zip(node.children[::2], node.children[1::2], strict=True):
            if key.value not in QUOTED_HISTORY:
                yield from _fields(value, text, f"{keys}.{key.value}" if keys else key.value)
    elif node.kind == "sequence":
        for index, item in enumerate(node.children):
            yield from _fields(item, text, f"{keys}[{index}]")
    elif node.kind == "scalar" and might_cite(node.value.encode("utf-8", "replace")):
        start, end = node.start, node.end
        quote = node.style if node.style in ("'", '"') else ""
        if quote:
            start, end = text.index(quote, start) + 1, end - 1
        elif node.style:
            start = text.find("\n", start, end) + 1 or end
        body = _ESCAPE.sub(_unescape, text[start:end]) if quote == '"' else text[start:end]
        for passage in _passages(
            body, _parse(body), start, keys[:_LONGEST_SECTION], headings=False
        ):
            yield passage._replace(quote=quote)


def _unescape(escape: re.Match[str]) -> str:
    """Keeps the length, so that offsets into the value are offsets into the file."""
    return {"\\n": " \n", '\\"': ' "', "\\u2014": "—     "}.get(escape[0]) or " " * len(escape[0])


def _as_markdown(underline: re.Match[str]) -> str:
    title, newline, row = underline[0].rpartition("\n")
    return title + newline + "=" * len(row)


# The versions of a requirement share most of their values.
@functools.lru_cache(512)
def _parse(text: str) -> list[MarkdownBlock]:
    return markdown_blocks(text, forgiving=True)


def _passages(
    text: str, blocks: list[MarkdownBlock], offset: int, section: str, *, headings: bool
) -> Iterator[Passage]:
    """Fenced code is quoted material, such as a stack trace, and only its head is read."""
    index, paragraph = -1, offset
    switched_off = False
    next_line = -1
    """Where a block must start to go on with the paragraph."""
    for at, block in enumerate(blocks):
        if switch := _SWITCH.match(block.text):
            switched_off = switch[1] == "off"
        if switch or switched_off:
            continue
        if block.kind == "fence":
            start = text.find(block.info, block.start, block.end)
            if block.info and start >= 0:
                head = Passage(block.info, offset + start, section, max(index, 0), ~start)
                yield head._replace(fence=block, is_fence_head=True)
            continue
        title = block.text.strip("= \n")
        is_heading = headings and block.kind == "heading" and "\n" not in title
        if is_heading:
            section, index, paragraph = title[:_LONGEST_SECTION], -1, ~block.start
        elif block.lines.start != next_line:
            index, paragraph = index + 1, offset + block.start
        end = block.end
        if block.kind == "heading" and len(block.lines) > 1:
            end = text.rfind("\n", block.start, end - 1) + 1 or end
        for piece in _PIECE.finditer(text, block.start, end):
            fence = _under(blocks[at + 1 : at + 3] if piece.end() == end else [])
            yield Passage(
                piece[1],
                offset + piece.start(1),
                section,
                max(index, 0),
                paragraph,
                cells=tuple(_cells(piece[1], block)),
                fence=fence,
            )
        has_rule = block.kind == "row" and not block.header
        next_line = -1 if is_heading else block.lines.stop + has_rule


def _under(following: list[MarkdownBlock]) -> MarkdownBlock | None:
    """A label such as "Current code:" may stand between."""
    rest = [one for one in following if one.kind == "fence" or not _CAPTION.fullmatch(one.text)]
    return rest[0] if rest and rest[0].kind == "fence" else None


def _cells(row: str, block: MarkdownBlock) -> Iterator[Cell]:
    position = 0
    for heading, text in zip(block.header, block.cells, strict=False):
        written = text.replace("|", "\\|")
        if (start := row.find(written, position)) >= 0:
            yield Cell(written, start, heading)
            position = start + len(written)
