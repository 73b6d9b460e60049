"""The symbols and comments of a source file."""

import bisect
import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from proofaudit.model.outline import Comment, Outline, Symbol
from proofaudit.readers.io.text import split_lines
from proofaudit.readers.source import syntax
from proofaudit.readers.source.comment_syntax import CommentSpan, comment_spans
from proofaudit.readers.source.declarations import NODE_TYPES, SIGNS, declared
from proofaudit.readers.source.kinds import is_test_path

if TYPE_CHECKING:
    from tree_sitter import Node

_OPENER = re.compile(r"//+!?|/\*(?:\*(?!/))*+!?|#+|<!--|[rRuU]?(\"\"\"|'''|\"|')")
_LINE_COMMENT = re.compile(rb"//[^\n]*")
_TEST_ATTRIBUTE = {
    "java": re.compile(rb"@(?:\w+\.)*(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b"),
    "rust": re.compile(rb"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck)\b|#\[cfg\(test\)"),
    "c_sharp": re.compile(
        rb"[\[,.]\s*(?:\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)\s*[\](,]"
    ),
}
_TEST_NAME = {
    "python": re.compile("test"),
    "go": re.compile("(?!TestMain$)(?:Test|Fuzz|Benchmark|Example)(?![a-z])"),
    "c": re.compile("test_"),
    "cpp": re.compile("test_"),
}
_RUNNING = ("function", "method", "test", "suite")
_DEEPEST = 50
_LONGEST_HEAD = 4000


def read_outline(path: str, text: str) -> Outline:
    """Files in a language with no grammar here have comments, but no symbols."""
    text = text.replace("\r\n", "\n")
    language = syntax.language_of(path)
    if language is None:
        return Outline((), *_separate(text, comment_spans(path, text)))

    source = text.encode("utf-8", "surrogatepass")
    tree = syntax.parse(language, source)
    nodes = _nodes_by_role(language, tree.root_node, source)
    remarks = nodes.pop("comment", [])
    if language == "python":
        bodies = (
            node.child_by_field_name("body")
            for node in (*nodes.get("function", ()), *nodes.get("type", ()))
        )
        remarks += filter(None, map(_docstring, (tree.root_node, *bodies)))
    comments, code_lines = _separate(text, _spans(remarks, source, text))
    symbols = _symbols(language, is_test_path(path), nodes, source, code_lines)
    return Outline(tuple(symbols), comments, code_lines)


def _nodes_by_role(language: str, root: "Node", source: bytes) -> dict[str, list["Node"]]:
    """A walk, because a tree-sitter query is quadratic in deep or broken trees."""
    roles = {name: role for role, names in NODE_TYPES[language].items() for name in names.split()}
    found: dict[str, list[Node]] = {role: [] for role in NODE_TYPES[language]}
    names, patterns = SIGNS.get(language, ("", ()))
    plain = frozenset(names.split())
    signs = sorted(sign.start() for pattern in patterns for sign in re.finditer(pattern, source))
    signs.append(len(source))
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


def _docstring(body: "Node | None") -> "Node | None":
    statements = body.named_children if body else ()
    first = next((node for node in statements if node.type != "comment"), None)
    if first and first.type == "expression_statement" and first.named_child_count == 1:
        first = first.named_children[0]
    return first if first and first.type == "string" else None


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
            closer = opener[1] or ("*/" if opener[0].startswith("/*") else "")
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
    lines = ("".join(code) + "\n").split("\n")[: len(split_lines(text))]
    return tuple(comments), tuple(map(str.rstrip, lines))


def _symbols(
    language: str,
    in_test_file: bool,
    nodes: dict[str, list["Node"]],
    source: bytes,
    code_lines: tuple[str, ...],
) -> Iterator[Symbol]:
    starts = [0, *itertools.accumulate(len(line) + 1 for line in source.split(b"\n"))]
    line_of = functools.partial(bisect.bisect_right, starts)
    # Decorators, attributes and template heads that end a line: first line by last line.
    prefixes = {
        line_of(node.end_byte - 1): line_of(node.start_byte)
        for node in nodes.pop("prefix", ())
        if _ends_line(node, source)
    }
    found = [
        (node.start_byte, -declaration[2], *declaration[:2], node)
        for role, members in nodes.items()
        for node in members
        if (declaration := declared(role, node, source))
    ]
    around: list[tuple[int, Symbol]] = []
    for start, negated_end, kind, parts, node in sorted(found, key=lambda entry: entry[:4]):
        while around and around[-1][0] <= start:
            around.pop()
        outer = around[-1][1] if around else Symbol("", "module", 0, 0)
        is_local = outer.kind in _RUNNING and not (language == "rust" and outer.kind == "suite")
        is_value = kind == "variable" or node.type in ("pair", "assignment_expression")
        if (is_local and is_value) or len(around) >= _DEEPEST:
            continue
        first = above = line_of(start)
        while (above := above - 1) > 0 and (above in prefixes or not code_lines[above - 1]):
            if above in prefixes:
                first = above = prefixes[above]
        name, separator = ".".join(parts), "."
        if kind == "subtest":
            if outer.kind != "test":
                continue
            kind, separator = "test", "/"
        elif kind in ("test", "suite"):
            separator = " > "
            if outer.kind not in ("test", "suite"):
                outer = Symbol("", "module", 0, 0)
        elif kind in ("function", "method", "module") and not is_local:
            if attribute := _TEST_ATTRIBUTE.get(language):
                head_end = (node.child_by_field_name("name") or node).start_byte
                head_start = starts[first - 1] if language == "rust" else start
                if attribute.search(source, max(head_start, head_end - _LONGEST_HEAD), head_end):
                    kind = "suite" if kind == "module" else "test"
            elif in_test_file and language in _TEST_NAME and _TEST_NAME[language].match(parts[-1]):
                is_fixture = b"fixture" in source[starts[first - 1] : start][:_LONGEST_HEAD]
                kind = kind if is_fixture else "test"
        if kind == "function" and (outer.kind == "type" or len(parts) > 1):
            kind = "method"
        if parts == outer.parts[-1:] and kind == outer.kind == "type":
            continue  # typedef struct point {…} point;
        last = min(line_of(-negated_end - 1), len(code_lines))
        while last > first and not code_lines[last - 1]:
            last -= 1  # Python's blocks take in the comments that follow them.
        full_name = f"{outer.name}{separator}{name}" if outer.name else name
        symbol = Symbol(full_name, kind, first, last, outer.parts + parts)
        around.append((-negated_end, symbol))
        yield symbol


def _ends_line(node: "Node", source: bytes) -> bool:
    rest = source[node.end_byte : node.end_byte + 200].lstrip(b" \t")
    return rest.startswith((b"\n", b"//", b"#"))
