"""The structure of Markdown, by markdown-it-py: CommonMark with tables.

Indented text is text, not code, and HTML is text unless it is a comment: in both, people write
things that must not be missed.
"""

import functools
import re
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_LINE_BREAK = re.compile(r"\r\n?|\n")
_NEW_BLOCK = re.compile(r"[ \t>]*+(?:[-*+]|\d{1,9}[.)]|#{1,6})[ \t]")
_INTERRUPTS = ["paragraph", "blockquote", "list"]
# Past its own limit, the library drops text. Lists and quotations deeper than this are flattened.
_DEEPEST = 40
# Each costs a search to the end of the text. Past this many, no more fences are opened.
_MOST_UNCLOSED = 5


class MarkdownBlock(NamedTuple):
    """A block that holds text. Lists and quotations show only in `depth`."""

    kind: Literal["heading", "paragraph", "row", "fence", "comment"]
    lines: range
    """Indexes, from 0."""
    start: int
    end: int
    """The offsets of those lines, whole."""
    text: str
    """Without the marks of the block and of what holds it. Inline marks stay."""
    depth: int = 0
    """A heading's level, or how many list items hold any other block."""
    info: str = ""
    """What follows the opening of a fence."""
    cells: tuple[str, ...] = ()
    header: tuple[str, ...] = ()
    """For a row of a table's body, the cells of its first row."""


def markdown_blocks(text: str, *, forgiving: bool = False) -> list[MarkdownBlock]:
    """With `forgiving`, a fence that nothing closes is text, so it cannot hide the rest."""
    starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text)), len(text)]
    tokens = _parser(forgiving).parse(text)
    blocks = []
    items = 0
    header: tuple[str, ...] = ()
    for index, token in enumerate(tokens):
        items += token.nesting * (token.tag == "li")
        if not token.map:
            continue
        first, last = token.map
        place = range(first, last), starts[first], starts[last]
        if token.type == "heading_open":
            level = int(token.tag[1])
            blocks.append(MarkdownBlock("heading", *place, tokens[index + 1].content, level))
        elif token.type == "paragraph_open":
            blocks.append(MarkdownBlock("paragraph", *place, tokens[index + 1].content, items))
        elif token.type == "fence":
            blocks.append(MarkdownBlock("fence", *place, token.content, items, token.info.strip()))
        elif token.type == "html_block":
            blocks.append(MarkdownBlock("comment", *place, token.content, items))
        elif token.type == "table_open":
            header = ()
        elif token.type == "tr_open":
            end = next(at for at in range(index, len(tokens)) if tokens[at].type == "tr_close")
            cells = tuple(cell.content for cell in tokens[index + 2 : end : 3])
            blocks.append(MarkdownBlock("row", *place, " | ".join(cells), items, "", cells, header))
            header = header or cells
    return blocks


def fenced_lines(text: str) -> set[int]:
    """The indexes of the lines of fenced code, with the fences themselves."""
    return {index for block in _fences(text) for index in block.lines}


def _fences(text: str) -> list[MarkdownBlock]:
    blocks = markdown_blocks(text) if "```" in text or "~~~" in text else []
    return [block for block in blocks if block.kind == "fence"]


@functools.cache
def _parser(forgiving: bool) -> "MarkdownIt":
    return new_parser(forgiving=forgiving)


def new_parser(*, forgiving: bool) -> "MarkdownIt":
    """It reads blocks only, until its rule `inline` is enabled."""
    from markdown_it import MarkdownIt, rules_block

    def comment(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
        is_comment = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
        return is_comment and rules_block.html_block(state, line, end, silent)

    def too_deep(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
        return state.level > _DEEPEST and rules_block.paragraph(state, line, end, silent)

    parser = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST})
    parser.enable("table").disable(["code", "reference", "inline", "text_join"])
    parser.block.ruler.before("table", "too_deep", too_deep)
    parser.block.ruler.at("html_block", comment, {"alt": _INTERRUPTS})
    if forgiving:
        parser.block.ruler.at("fence", _forgiving_fence, {"alt": _INTERRUPTS})
    return parser


def _forgiving_fence(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    from markdown_it.rules_block import fence

    unclosed = state.env.get("unclosed", 0)
    if unclosed >= _MOST_UNCLOSED or not fence(state, line, end, silent):
        return False
    if silent or _is_closed(state):
        return True
    after, indent = state.line, state.blkIndent
    if after < end:
        if state.isEmpty(after - 1) or _NEW_BLOCK.match(state.src, state.bMarks[after]):
            return True  # It ends with its list item.
        # Code that was pasted into a list item without indenting it.
        state.tokens.pop()
        state.blkIndent = 0
        fence(state, line, end, silent)
        state.blkIndent = indent
    if _is_closed(state) or end < len(state.bMarks) - 1:
        return True
    state.tokens.pop()
    state.line = line
    state.env["unclosed"] = unclosed + 1
    return False


def _is_closed(state: "StateBlock") -> bool:
    token = state.tokens[-1]
    first, last = token.map or (0, 0)
    row = state.src[state.bMarks[last - 1] : state.eMarks[last - 1]].strip(" \t>")
    return last - first > 1 and row.startswith(token.markup) and not row.strip(token.markup)
