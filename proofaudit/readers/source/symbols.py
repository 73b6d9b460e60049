"""Puts the declarations of a file in order, and names each after those around it."""

import bisect
import functools
import io
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from proofaudit.model.outline import Symbol
from proofaudit.readers.source.declarations import COMPUTED, ParsedSource
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_TOP = Symbol("", "module", 0, 0)
_RUNNING = ("function", "method", "test", "suite")
_BRACKETED = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|(?<=\w)\([^()]*\)")
_BASE = re.compile(r"\b(?!extends\b|implements\b)\w++(?![.:\\=])")
_ANNOTATION = re.compile(r"\s*@(?!test )[^{}]*")
# In Rust and PHP, `#[` opens one more attribute and no comment.
_NO_MORE_CODE = re.compile(rb"(?>[ \t]|/\*.*?\*/)*(?:\n|//|#(?!\[))")
_DEEPEST = 50
_LONGEST_HEAD = 4000


def symbols_from(
    language: Language, nodes: Mapping[str, list["Node"]], source: ParsedSource, code: Sequence[str]
) -> Iterator[Symbol]:
    lengths = map(len, io.BytesIO(source.content + b"\n"))
    starts = list(itertools.accumulate(lengths, initial=0))
    line_of = functools.partial(bisect.bisect_right, starts)
    # Decorators, attributes and template heads that end a line: first line by last line.
    prefixes: dict[int, int] = {}
    # The same for those that more code follows.
    followed: dict[int, int] = {}
    for node in sorted(nodes.get("prefix", ()), key=lambda node: node.start_byte):
        first, spans = line_of(node.start_byte), followed
        if _ends_line(node, source.content):
            spans = prefixes
        spans[line_of(node.end_byte - 1)] = followed.get(first, first)
    found = [
        (node.start_byte, -declared.end, declared, node)
        for role, members in nodes.items()
        if role != "prefix"
        for node in members
        if (declared := language.declare(role, node, source))
    ]
    around: list[tuple[int, Symbol]] = []
    for start, _, declared, node in sorted(found, key=lambda entry: entry[:3]):
        kind, parts, end, aliases, bases, is_titled, is_pending = declared
        while around and around[-1][0] <= start:
            around.pop()
        outer = around[-1][1] if around else _TOP
        # A module of tests is a suite too, but it does not run.
        is_local = outer.kind in _RUNNING and (outer.kind != "suite" or outer.is_titled)
        is_value = kind == "variable" or node.type in ("pair", "assignment_expression")
        if (is_local and is_value) or len(around) >= _DEEPEST:
            continue
        first = above = followed.get(line_of(start), line_of(start))
        while (above := above - 1) > 0 and (above in prefixes or not code[above - 1]):
            if above in prefixes:
                first = above = prefixes[above]
        separator = "."
        if kind == "subtest":
            if outer.kind != "test":
                continue
            kind, separator = "test", "/"
        elif kind in ("test", "suite"):
            separator = " > " if is_titled or outer.kind != "type" else "."
            outer = outer if outer.kind in ("test", "suite", "type") else _TOP
        elif kind != "variable" and not is_local:
            head = _head(node, starts[first - 1] if "prefix" in nodes else start, source)
            if kind != "type" and _is_test(language, parts[-1], head, source):
                kind = "suite" if kind == "module" else "test"
            if language.aliases and kind in ("test", "type"):
                aliases += tuple(language.aliases(head))
        if kind == "function" and (outer.kind == "type" or len(parts) > 1):
            kind = "method"
        if kind == "type":
            if parts == outer.parts[-1:] and outer.kind == "type":
                continue  # typedef struct point {…} point;
            bases += _bases(language, node, source)
        last = min(line_of(end - 1), len(code))
        while last > first and not code[last - 1]:
            last -= 1  # Python's blocks take in the comments that follow them.
        prefix = _as_prefix(outer)
        name = prefix + separator * bool(prefix) + ".".join(parts)
        traits = aliases, bases, is_titled, is_pending
        symbol = Symbol(name, kind, first, last, outer.parts + parts, *traits)
        around.append((end, symbol))
        yield symbol


def tests_by_their_heads(language: Language, code: Sequence[str]) -> Iterator[Symbol]:
    """With no grammar, a test runs from its head for as long as lines are indented further."""
    text, line, position = "\n".join(code), 1, 0
    for head in re.finditer(language.test_heads, text, re.MULTILINE):
        if not head.lastindex:
            continue
        line, position = line + text.count("\n", position, head.start()), head.start()
        first = last = line
        while first > 1 and _ANNOTATION.fullmatch(code[first - 2]):
            first -= 1
        for below in range(line + 1, len(code) + 1):
            if code[below - 1] and indent_of(code[below - 1]) <= indent_of(code[line - 1]):
                break
            last = below if code[below - 1] else last
        name = head[head.lastindex]
        aliases = tuple(language.aliases(name)) if language.aliases else ()
        yield Symbol(name, "test", first, last, (name,), aliases, is_titled=True)


def indent_of(line: str) -> int:
    head = line[:200]
    return len(head) - len(head.lstrip())


def _as_prefix(outer: Symbol) -> str:
    """A suite whose title is an expression adds nothing to the names inside it."""
    if outer.is_titled and outer.parts[-1].startswith(COMPUTED):
        return outer.name.removesuffix(outer.parts[-1]).removesuffix(" > ")
    return outer.name


def _head(node: "Node", start: int, source: ParsedSource) -> str:
    """The attributes and keywords before a declaration's name."""
    end = (node.child_by_field_name("name") or node).start_byte
    return source.content[max(start, end - _LONGEST_HEAD) : end].decode("utf-8", "replace")


def _is_test(language: Language, name: str, head: str, source: ParsedSource) -> bool:
    if language.test_attribute and re.search(language.test_attribute, head):
        return True
    if any(re.search(rf"[@\[]{re.escape(macro)}\b", head) for macro in source.test_macros):
        return True
    is_named = source.is_test_file and language.test_name and re.match(language.test_name, name)
    return bool(is_named) and "fixture" not in head


def _bases(language: Language, node: "Node", source: ParsedSource) -> tuple[str, ...]:
    kinds = language.base_nodes.split()
    text = " ".join(source.text(x).partition("{")[0] for x in node.children if x.type in kinds)
    return tuple(_BASE.findall(_BRACKETED.sub("", text)))


def _ends_line(node: "Node", source: bytes) -> bool:
    return bool(_NO_MORE_CODE.match(source, node.end_byte, node.end_byte + 200))
