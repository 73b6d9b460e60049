"""Rules that let the Markdown parser read the commonest marks of reStructuredText too.

Requirements from StrictDoc and sphinx-needs are written in it, and nothing in an item says which
of the two it uses.
"""

import re
import textwrap
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_DIRECTIVE = re.compile(r"\.\. (?:([\w-]+) ?::|(_[^:]+):)(?: +|$)(.*)")
_OPTION = re.compile(r":([\w-]+):(?: +(.*))?(?:\n|$)")
_RULE = re.compile(r"\+[-=+]+\+ *$|={2,}(?: +={2,})+ *$")
_LITERAL = frozenset({"code", "code-block", "sourcecode", "math", "raw", "parsed-literal", "uml"})
_INLINE = re.compile(
    r":(?P<role>[\w:-]{1,40}):`(?P<content>[^`]{1,500})`"
    r"|`(?P<label>[^`]{1,500})`__?(?!\w)"
    r"|\[(?:LINK|ANCHOR): (?P<target>[^\]\n]{1,200})\]"
)
_ADDRESS = re.compile(r"\s+<([^<>]+)>$")


class RstDirective(NamedTuple):
    name: str
    """That of a link's target starts with an underscore. With none, it is only its body."""
    argument: str
    options: dict[str, str]
    body: str

    @property
    def is_literal(self) -> bool:
        return self.name in _LITERAL


def add_rules(parser: MarkdownIt) -> None:
    parser.block.ruler.before("fence", "directive", _directive, {"alt": ["paragraph"]})
    parser.block.ruler.before("fence", "drawn_table", _drawn_table)
    parser.block.ruler.before("fence", "literal_block", _literal_block)
    parser.block.ruler.before("fence", "numbered", _numbered)
    parser.inline.ruler.before("backticks", "role", _role)


def line_of(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    head = _DIRECTIVE.match(line_of(state, line))
    if head and not silent:
        body, options = _take_indented(state, line + 1, end, state.sCount[line]), {}
        while option := _OPTION.match(body):
            options[option[1]], body = option[2] or "", body[option.end() :]
        found = RstDirective(
            head[1] or head[2], head[3], options, textwrap.dedent(body).strip("\n")
        )
        state.push("directive", "", 0).meta["directive"] = found
    return bool(head)


def _drawn_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """It reads well as it is drawn, in a font of one width."""
    if not _RULE.match(line_of(state, line)):
        return False
    state.line = next((n for n in range(line, end) if state.isEmpty(n)), end)
    state.push("fence", "", 0).content = state.getLines(line, state.line, state.sCount[line], False)
    return True


def _literal_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """What is indented below a paragraph that ends in two colons."""
    above = state.tokens[-2] if len(state.tokens) > 1 else None
    if not (above and above.content.endswith("::") and state.sCount[line] > state.blkIndent):
        return False
    state.push("fence", "", 0).content = _take_indented(state, line, end, state.blkIndent)
    above.content = above.content[:-1].removesuffix(" :")
    return True


def _numbered(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A list whose entries start with `#.`."""
    entries: list[str] = []
    indent = state.sCount[line]
    while line < end and line_of(state, line).startswith("#. "):
        rest = _take_indented(state, line + 1, end, indent)
        entries.append(f"{len(entries) + 1}. {line_of(state, line)[3:]}")
        entries[-1] += "\n" + textwrap.indent(rest, "    ")
        line = state.line
    if entries:
        state.push("directive", "", 0).meta["directive"] = RstDirective(
            "", "", {}, "\n".join(entries)
        )
    return bool(entries)


def _take_indented(state: StateBlock, first: int, end: int, indent: int) -> str:
    outside = (n for n in range(first, end) if not state.isEmpty(n) and state.sCount[n] <= indent)
    state.line = next(outside, end)
    return textwrap.dedent(state.getLines(first, state.line, 0, False))


def _role(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src[start] not in ":`[" or not (found := _INLINE.match(state.src, start)):
        return False
    if found.end() > state.posMax:
        return False
    if not silent:
        text = " ".join((found["content"] or found["label"] or found["target"]).split())
        is_code = found["role"] in ("code", "literal", "file", "math", "command", "samp")
        token = state.push("code_inline" if is_code else "text", "", 0)
        token.content = text if is_code else _ADDRESS.sub(r" (\1)", text)
    state.pos = found.end()
    return True
