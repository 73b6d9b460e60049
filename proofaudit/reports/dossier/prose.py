"""The Markdown in users' text, as the blocks of the document.

Whatever could as well be plain text stays as it was typed: `> 5 V`, `a*b*c`, `__init__`, `<tag>`.
"""

import functools
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from proofaudit.model.spelling import one_line
from proofaudit.readers.markdown import new_parser
from proofaudit.reports.dossier import rst
from proofaudit.reports.dossier.document import (
    Block,
    Grid,
    Labelled,
    Paragraph,
    Run,
    Style,
    Text,
    joined,
    label_of,
    lead,
    plain_of,
    runs,
    said,
)

_MAY_BE_MARKED = re.compile(r"[`*\[<&\\\n#>]|(?<!\w)_|^\W|^\d+[.)]")
_QUOTATION = re.compile(r"[> ]+(?:[^\W\d]|[*`\"'\[]|$)")
_HEADING = re.compile(r"#+ +[^a-z]")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
# A step or a row that Markdown takes for no list or table would run into the line before it.
_OWN_LINE = re.compile(r"\||(?:\d+\.|\(?(?:\d+|[a-z])\)) ")
_MOST_COLUMNS = 6
_DEEPEST = 5


# Implements: SW-REQ-802
def prose(text: str, depth: int = 0) -> list[Block]:
    if not _MAY_BE_MARKED.search(text):
        return [said(text.strip())] if text.strip() else []
    if depth > _DEEPEST:
        return [Paragraph(runs(text), "code")]
    tree = SyntaxTreeNode(_parser().parse(text))
    return list(_blocks(tree.children, depth))


def phrase(text: str) -> Text:
    """For a title or a cell, which holds no blocks."""
    line = one_line(text)
    if not _MAY_BE_MARKED.search(line):
        return runs(line)
    return _inline(_parser().parseInline(line)[0].children or [])


def message(text: str) -> Text:
    """One of our own sentences, in which only backticks are marks."""
    pieces = re.split(r"`([^`\n]+)`", text)
    return runs([Run(piece, "code" if index % 2 else "") for index, piece in enumerate(pieces)])


def _blocks(nodes: Sequence[SyntaxTreeNode], depth: int) -> Iterator[Block]:
    for node in nodes:
        if node.type == "paragraph":
            yield said(_text_of(node))
        elif node.type == "heading":
            yield lead(_text_of(node, "strong"))
        elif node.type in ("fence", "html_block"):
            yield Paragraph(runs(node.content.rstrip()), "code")
        elif node.type == "blockquote":
            yield Paragraph(_flat(list(_blocks(node.children, depth + 1))), "quote")
        elif node.type in ("bullet_list", "ordered_list"):
            entries = [
                (runs(_mark(x)), list(_blocks(x.children, depth + 1))) for x in node.children
            ]
            listed = Labelled(entries, is_list=True)
            yield listed if depth < _DEEPEST else said(_flat([listed]))
        elif node.type == "table":
            rows = (row.children for group in node.children for row in group.children)
            yield from _table([list(map(_text_of, row)) for row in rows], has_header=True)
        elif node.type == "directive":
            yield from _directive(node.meta["directive"], depth)


def _mark(entry: SyntaxTreeNode) -> str:
    """In `- 40 °C`, it may be a sign."""
    first = entry.children[0] if entry.children else None
    text = first.children[0].content if first and first.type == "paragraph" else ""
    is_sign = entry.markup in ("-", "+") and re.match(r"[.,]?\d", text)
    return entry.info + entry.markup if entry.info or is_sign else "•"


def _directive(found: rst.RstDirective, depth: int) -> Iterator[Block]:
    if found.is_literal:
        yield Paragraph(runs(found.body or found.argument), "code")
        return
    blocks = prose(found.body, depth + 1)
    if rows := _rows(blocks) if found.name == "list-table" else None:
        yield from [lead(phrase(found.argument))] if found.argument else ()
        yield from _table(rows, has_header=found.options.get("header-rows", "0") != "0")
    elif not found.name:
        yield from blocks
    elif found.name.startswith("_"):
        yield said(Run(f"{found.name[1:]}: {one_line(found.argument + found.body)}", "quiet"))
    else:
        name = Run(f"{label_of(found.name)}: ", "strong")
        options = (f" ({key}: {value})" for key, value in found.options.items())
        yield Paragraph(runs(name, phrase(found.argument), *options), "lead" if blocks else "plain")
        yield from blocks


def _rows(blocks: list[Block]) -> list[list[Text]] | None:
    """The cells of a list of lists, or None for anything else."""

    def entries(holder: list[Block]) -> list[list[Block]]:
        only = holder[0] if len(holder) == 1 else None
        return [entry for _, entry in only.entries] if isinstance(only, Labelled) else []

    rows = [list(map(_flat, entries(row))) for row in entries(blocks)]
    return rows if rows and all(len(row) == len(rows[0]) > 0 for row in rows) else None


def _table(rows: list[list[Text]], *, has_header: bool) -> Iterator[Block]:
    header, body = (rows[0], rows[1:]) if has_header and rows[1:] else ([], rows)
    if len(rows[0]) > _MOST_COLUMNS:
        # Too wide for the page, so each row stands as a list of fields.
        labels = header or [runs(str(number)) for number in range(1, len(rows[0]) + 1)]
        for row in body:
            yield Labelled([(list(x), [said(cell)]) for x, cell in zip(labels, row, strict=True)])
        return
    longest = (max(len(plain_of(cell)) for cell in column) for column in zip(*rows, strict=True))
    weights = [min(max(length, 12), 40) for length in longest]
    yield Grid(header, [weight / sum(weights) for weight in weights], body)


def _flat(blocks: Sequence[Block]) -> Text:
    lines: list[Text] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            lines.append(block.text)
        elif isinstance(block, Labelled):
            lines += (runs(label, " ", _flat(entry)) for label, entry in block.entries)
        elif isinstance(block, Grid):
            lines += (joined(row, " | ") for row in (block.header, *block.rows))
    return joined(lines)


def _text_of(node: SyntaxTreeNode, style: Style = "") -> Text:
    token = node.children[0].token
    return _inline(token.children or [], style) if token else []


def _inline(tokens: Sequence[Token], style: Style = "") -> Text:
    found: Text = []
    styles, marks, addresses = [style], [], []
    stressed = set(_emphases(tokens))
    for index, token in enumerate(tokens):
        before = found[-1].text if found else ""
        text = token.content
        if token.type == "code_inline":
            found.append(Run(text, "code"))
            continue
        if token.type in ("softbreak", "hardbreak"):
            follows = tokens[index + 1].content if index + 1 < len(tokens) else ""
            text = " " if token.type == "softbreak" and not _OWN_LINE.match(follows) else "\n"
        elif token.type in ("em_open", "strong_open"):
            text = "" if index in stressed else token.markup
            marks.append(text)
            styles.append(styles[-1] if text else "emph" if token.tag == "em" else "strong")
        elif token.type in ("em_close", "strong_close"):
            text = marks.pop()
            styles.pop()
        elif token.type == "link_open":
            addresses.append("" if token.markup == "autolink" else f" ({token.attrs['href']})")
        elif token.type == "link_close":
            text = addresses.pop()
        elif token.type == "image":
            text = f"[Image: {token.content or 'no description'} ({token.attrs['src']})]"
        elif token.type == "text_special" and token.info == "escape":
            is_in_path = re.search(r"[\\:]\S{0,200}$", before[-201:])
            text = text if text in "*_`[]#|" and not is_in_path else token.markup
        text = _LINE_BREAK.sub("\n", text)
        if found and found[-1].style == styles[-1]:
            text = found.pop().text + text
        found += [Run(text, styles[-1])] if text else []
    return found


def _emphases(tokens: Sequence[Token]) -> Iterator[int]:
    """Where those open that stand around whole words, unlike the stars of a glob or a product."""
    texts = [x.content if x.type == "text" else None for x in tokens] + [None]
    opened = []
    for index, token in enumerate(tokens):
        if token.type in ("em_open", "strong_open"):
            opened.append(index)
        elif token.type in ("em_close", "strong_close"):
            start = opened.pop()
            before, first, last, after = (
                texts[at] or "" for at in (start - 1, start + 1, index - 1, index + 1)
            )
            is_name = token.markup == "__" and first.isidentifier()
            is_joined = re.match(r"[\w/.)\]]", before[-1:]) or re.match(r"[\w/]|\.\w", after)
            if not (is_name or is_joined or first.startswith((".", "/")) or last.endswith("/")):
                yield start


@functools.cache
def _parser() -> MarkdownIt:
    def quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        is_one = _QUOTATION.match(rst.line_of(state, line))
        return bool(is_one) and rules_block.blockquote(state, line, end, silent)

    def heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        is_one = _HEADING.match(rst.line_of(state, line))
        return bool(is_one) and rules_block.heading(state, line, end, silent)

    def table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        """Not if a row has more cells than the header, since those would be dropped."""
        if not rules_block.table(state, line, end, True):
            return False
        cells = []
        for number in range(line, end):
            if state.isEmpty(number):
                break
            cells.append(len(re.findall(r"(?<!\\)\|", rst.line_of(state, number).strip("| "))))
        return max(cells) <= cells[1] and rules_block.table(state, line, end, silent)

    parser = new_parser(forgiving=True).enable("inline").disable("html_inline")
    for name, rule in (("blockquote", quotation), ("heading", heading), ("table", table)):
        parser.block.ruler.at(name, rule, {"alt": ["paragraph"]})
    # An address is only printed, so it needs neither escaping nor a check.
    vars(parser).update(normalizeLink=str, normalizeLinkText=str, validateLink=bool)
    rst.add_rules(parser)
    return parser
