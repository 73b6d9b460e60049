"""Nodes that `source_nodes` makes of the comments on functions."""

import posixpath
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.requirement import Spec
from proofaudit.readers.source.symbol_table import SymbolTable, source_text
from proofaudit.readers.specs.drafts import note_unreadable
from proofaudit.readers.specs.formats.strictdoc.grammar import grammar_of
from proofaudit.readers.specs.formats.strictdoc.nodes import (
    SdocField,
    SdocFile,
    SdocNode,
    SdocRelation,
)
from proofaudit.readers.specs.formats.strictdoc.relations import PARSED, markers_in
from proofaudit.readers.specs.formats.strictdoc.settings import SourceNodes, StrictDocSettings
from proofaudit.readers.specs.spec_format import CodeReference, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree, is_under, joined

_FIELD = re.compile(r"([\w-]+):(?:\s+(.*))?")
_END = re.compile(r"@relation[({]|SPDX-Req-End")
_ROBOT_TEXT = re.compile(r"\s+(?:\[Documentation\]|\.\.\.)(.*)")


class FunctionComment(NamedTuple):
    function: str
    lines: list[tuple[int, str]]


# Implements: SW-REQ-848
def add_comment_nodes(
    tree: SpecTree,
    files: dict[str, SdocFile],
    owners: dict[str, Spec],
    settings: Mapping[Spec, StrictDocSettings],
    reading: SpecReading,
) -> list[CodeReference]:
    """A node joins the one that has its MID or UID, or else `files`. Gives the links to code."""
    rules = [(spec, rule) for spec in settings for rule in settings[spec].source_nodes]
    if not rules:
        return []
    homes = [(path, node) for path, file in files.items() for node in file.nodes]
    named = {x.value: pair for pair in homes for x in pair[1].fields if x.name in ("UID", "MID")}
    taken: set[str] = set()
    references = []
    for spec, rule in rules:
        own, home = settings[spec], named.get(rule.document, ("", None))[0]
        grammar = grammar_of(tree, home, files[home], own.grammars, []) if home else None
        if not (grammar and rule.tag in grammar.elements):
            cause = f"`source_nodes` needs a document {rule.document} with the element {rule.tag}"
            reading.faults.append(Fault(cause, (rule.place,)))
            continue
        names = {rule.names.get(name, name): name for name in grammar.elements[rule.tag]}
        paths = [x for x in _sources(tree, rule, own) if x not in taken]
        taken.update(paths)
        for path, comments in tree.parse(function_comments, paths).items():
            if isinstance(comments, InputError):
                note_unreadable(reading, comments)
                continue
            start = f"{rule.document}/{posixpath.relpath(path, own.source_roots[0])}"
            for comment in (x for x in comments if any(_fields(x, names))):
                node = _node(rule.tag, comment, names, f"{start}/{comment.function}", named)
                twin = named.get(node.value("MID")) or named.get(node.value("UID"))
                if twin:
                    _merge(node, twin[1])
                else:
                    node.fields = [x._replace(line=x.line or node.line) for x in node.fields]
                    files.setdefault(path, SdocFile()).nodes.append(node)
                    owners.setdefault(path, spec)
                identifier = (twin[1] if twin else node).value("UID")
                references.append(CodeReference(identifier, path, node.line, "nearest"))
    return references


def function_comments(path: str, content: bytes) -> list[FunctionComment]:
    """A cacheable reader."""
    text = source_text(path, content) or ""
    if path.endswith(".robot"):
        return list(_robot_comments(text))
    table, found = SymbolTable(path, text), []
    outline, docstrings = table.outline, defaultdict(list)
    starts = [symbol.start_line for symbol in outline.symbols]
    texts = {x.line: x.text.strip().removeprefix("*").strip() for x in outline.comments}
    for comment in (x for x in outline.comments if x.inner):
        docstrings[bisect_right(starts, comment.line) - 1].append(comment.line)
    for index, symbol in enumerate(outline.symbols):
        own = docstrings[index] if path.endswith(".py") else _above(table, symbol.start_line)
        if own:
            # A test that a macro declares is known by the call of that macro.
            call = re.match(r"[A-Z_]+\(.*?\)", table.lines[symbol.start_line - 1].strip())
            lines = [(x, texts.get(x, "")) for x in range(min(own), max(own) + 1)]
            found.append(FunctionComment(call[0] if call else symbol.name, lines))
    return found


def _above(table: SymbolTable, line: int) -> list[int]:
    """The lines of the comment that ends right above `line`."""
    numbers, is_in_block = [], False
    for number in range(line - 1, 0, -1):
        text = table.lines[number - 1].strip()
        if table.outline.code_lines[number - 1].strip() or not (text or is_in_block):
            break
        is_in_block = (is_in_block or text.endswith("*/")) and not text.startswith("/*")
        numbers.append(number)
    return numbers


def _robot_comments(text: str) -> Iterator[FunctionComment]:
    name = ""
    rows = ((number, x, _ROBOT_TEXT.match(x)) for number, x in enumerate(text.split("\n"), 1))
    for is_text, group in groupby(rows, lambda row: bool(row[2])):
        run = list(group)
        if not is_text:
            name = next((x.strip() for _, x, _ in reversed(run) if x[:1].strip()), name)
        elif "[Documentation]" in run[0][1]:
            yield FunctionComment(name, [(number, x[1].strip()) for number, _, x in run if x])


def _sources(tree: SpecTree, rule: SourceNodes, settings: StrictDocSettings) -> Iterator[str]:
    folder = joined(settings.source_roots[0], rule.folder)
    paths = (x for x in tree.paths if x.endswith((*PARSED, ".robot")) and is_under(x, folder))
    return (path for path in paths if settings.has_source(path) and tree.is_source(path))


def _fields(comment: FunctionComment, names: Mapping[str, str]) -> Sequence[SdocField]:
    """A value runs on to the next field or marker."""
    fields, is_open = [], False
    for number, line in comment.lines:
        if (field := _FIELD.fullmatch(line)) and field[1] in names:
            fields.append(SdocField(names[field[1]], field[2] or "", number))
            is_open = True
        elif is_open := is_open and not _END.match(line):
            fields[-1] = fields[-1]._replace(value=f"{fields[-1].value}\n{line}")
    return [field._replace(value=field.value.strip()) for field in fields]


def _node(
    tag: str, comment: FunctionComment, names: Mapping[str, str], uid: str, known: Container[str]
) -> SdocNode:
    fields = list(_fields(comment, names))
    node = SdocNode(tag, fields[0].line, fields)
    defaults = {"UID": uid, "TITLE": comment.function}
    # Line 0 tells these from what is written.
    fields += [SdocField(x, value, 0) for x, value in defaults.items() if not node.value(x)]
    # A marker that names no node is reported as a marker.
    for marker in markers_in(".c", "\n".join(line for _, line in comment.lines)):
        if marker.item in known and marker.reach in ("nearest", "type"):
            line = comment.lines[marker.line - 1][0]
            node.relations.append(SdocRelation("Parent", line, marker.item))
    return node


def _merge(node: SdocNode, twin: SdocNode) -> None:
    """What the comment says wins. Its lines are of another file, so they are dropped."""
    given = [x for x in node.fields if not twin.value(x.name) or (x.line and x.name != "UID")]
    kept = [x for x in twin.fields if x.name not in {field.name for field in given}]
    twin.fields = [*kept, *(field._replace(line=twin.line) for field in given)]
    parents = {relation.value for relation in twin.relations} | {twin.value("UID")}
    new = (relation.value for relation in node.relations if relation.value not in parents)
    twin.relations += [SdocRelation("Parent", twin.line, value) for value in new]
