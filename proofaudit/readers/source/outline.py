"""The symbols and comments of a source file."""

import bisect
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from proofaudit.model.outline import Comment, Outline
from proofaudit.readers.source.comment_syntax import CommentSpan, comment_spans
from proofaudit.readers.source.declarations import ParsedSource
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.language import Language, language_for
from proofaudit.readers.source.symbols import symbols_from
from proofaudit.readers.source.syntax import parse

if TYPE_CHECKING:
    from tree_sitter import Node

_OPENER = re.compile(
    r"//+!?|/\*(?:\*(?!/))*+!?|#+|<!--|=begin|[rRuU]?(\"\"\"|'''|\"|')"
    # A grammar has called it a comment, so any other sign opens one too, as `--` and `;;` do.
    r"|\(\*|\{-|(?i:rem)\b|([^\w\s])\2*"
)
_CLOSERS = {"/*": "*/", "=b": "=end", "(*": "*)", "{-": "-}"}
_LINE_COMMENT = re.compile(rb"//[^\n]*")


def read_outline(path: str, text: str, test_macros: tuple[str, ...] = ()) -> Outline:
    """Files in a language with no grammar here have comments, but no symbols."""
    text = text.replace("\r\n", "\n")
    language = language_for(path)
    if not language.grammar:
        return Outline((), *_separate(text, comment_spans(language.comments, text)))

    source = ParsedSource(text.encode("utf-8", "surrogatepass"), is_test_path(path), test_macros)
    # A scanner may look for the end of its line without end.
    root = parse(language.name, language.prepare(source) + b"\n" * (text[-1:] != "\n")).root_node
    nodes = _nodes_by_role(language, root, source)
    remarks = nodes.pop("comment", [])
    if language.docstrings:
        remarks += language.docstrings(root, (*nodes["function"], *nodes["type"]))
    comments, code_lines = _separate(text, _spans(remarks, source.content, text))
    return Outline(tuple(symbols_from(language, nodes, source, code_lines)), comments, code_lines)


def _nodes_by_role(
    language: Language, root: "Node", source: ParsedSource
) -> dict[str, list["Node"]]:
    """A walk, because a tree-sitter query is quadratic in deep or broken trees."""
    wanted = {x: names for x, names in language.nodes.items() if x != "spec" or source.is_test_file}
    roles = {name: role for role, names in wanted.items() for name in names.split()}
    found: dict[str, list[Node]] = {role: [] for role in wanted}
    plain = frozenset(language.plain_nodes.split())
    patterns = (*language.signs, *(re.escape(name.encode()) for name in source.test_macros))
    signs = sorted(x.start() for pattern in patterns for x in re.finditer(pattern, source.content))
    signs.append(root.end_byte)
    level = [root]
    while level:
        parents, level = level, []
        for parent in parents:
            for node in parent.named_children:
                kind = node.type
                if (
                    kind in plain
                    and signs[bisect.bisect_left(signs, node.start_byte)] >= node.end_byte
                ):
                    continue
                if kind in roles:
                    found[roles[kind]].append(node)
                if node.named_child_count:
                    level.append(node)
    return found


def _ranges(nodes: list["Node"], source: bytes) -> Iterator[tuple[int, int]]:
    for node in nodes:
        if node.type == "documentation_comment":
            # C#'s grammar makes one node of a run of `///` lines.
            yield from (line.span() for line in _LINE_COMMENT.finditer(source, *node.byte_range))
        else:
            yield node.byte_range


def _spans(nodes: list["Node"], source: bytes, text: str) -> Iterator[CommentSpan]:
    byte = end = 0
    for start_byte, end_byte in sorted(_ranges(nodes, source)):
        if start_byte < byte:
            continue
        start = end + len(source[byte:start_byte].decode("utf-8", "surrogatepass"))
        end = start + len(source[start_byte:end_byte].decode("utf-8", "surrogatepass"))
        byte = end_byte
        if opener := _OPENER.match(text, start, end):
            closer = opener[1] or _CLOSERS.get(opener[0][:2], "")
            body_end = end - len(closer) if text.endswith(closer, opener.end(), end) else end
            inner = bool(opener[1]) or opener[0].endswith("!")
            yield CommentSpan(start, opener.end(), body_end, end, inner)


def _separate(
    text: str, spans: Iterable[CommentSpan]
) -> tuple[tuple[Comment, ...], tuple[str, ...]]:
    """The lines of the comments, and the lines of what is left."""
    comments, code = [], []
    position, line, line_start, after_code = 0, 1, 0, False
    for span in spans:
        before = text[position : span.start]
        if "\n" in before:
            line += before.count("\n")
            line_start = position + before.rindex("\n") + 1
            after_code = False
        after_code = after_code or bool(text[max(position, line_start) : span.start].strip())
        offset = span.body_start
        pieces = text[offset : span.body_end].split("\n")
        for index, piece in enumerate(pieces):
            if index:
                line, line_start, after_code = line + 1, offset, False
            words = piece.lstrip()
            if index and words.startswith("*") and not span.inner:
                words = words.lstrip("*").lstrip()
            if words or index == 0 or index < len(pieces) - 1:
                column = offset + len(piece) - len(words) - line_start
                comments.append(Comment(words.rstrip(), line, after_code, column, span.inner))
            offset += len(piece) + 1
        code += [before, "\n" * (len(pieces) - 1)]
        position = span.end
    code.append(text[position:])
    lines = ("".join(code) + "\n").split("\n")[: text.count("\n") + (text[-1:] not in "\n")]
    return tuple(comments), tuple(map(str.rstrip, lines))
