"""Reads the SDoc language, old and new. After a fault it goes on with the next node."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.model.spelling import shorten
from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.specs.formats.strictdoc.nodes import (
    GrammarField,
    SdocField,
    SdocFile,
    SdocNode,
    SdocRelation,
)

_HEADER = re.compile(r"(\[\[?)(/?)([A-Z][A-Z0-9_]*)\]\]?\s*")
_ENTRY = re.compile(r"( *)(- )?([A-Za-z_][\w-]*):(?: (.*))?")
_RELATION_KEYS = {
    "VALUE": "value",
    "PATH": "value",
    "ROLE": "role",
    "ID": "symbol",
    "FUNCTION": "symbol",
    "CLASS": "symbol",
    "LINE_RANGE": "lines",
    "ELEMENT": "",
    "FORMAT": "",
    "HASH": "",
}


class _Entry(NamedTuple):
    name: str
    value: str
    line: int
    indent: int
    is_bullet: bool


def parse_sdoc(path: str, content: bytes) -> SdocFile:
    """A cacheable reader, of a document or of a grammar."""
    file = SdocFile()
    blocks = list(_blocks(split_lines(decode(content, path).text), file))
    first = "GRAMMAR" if path.endswith(".sgra") else "DOCUMENT"
    if not blocks or blocks[0][0] != first:
        file.faults.append((1, f"must start with [{first}]"))
    for tag, line, entries in blocks:
        if tag == "GRAMMAR":
            _read_grammar(entries, file)
        elif tag in ("DOCUMENT_FROM_FILE", "FRAGMENT_FROM_FILE"):
            file.includes += ((x.line, x.value) for x in entries if x.name == "FILE")
        elif tag == "DOCUMENT":
            own = (x for x in entries if x.name in ("UID", "MID", "TITLE") and not x.indent)
            file.nodes.append(SdocNode(tag, line, [SdocField(*x[:3]) for x in own]))
        else:
            file.nodes.append(_node(tag, line, entries, file))
    file.faults.sort()
    return file


def _blocks(lines: list[str], file: SdocFile) -> Iterator[tuple[str, int, list[_Entry]]]:
    """Each opening tag with its line. Its entries fill as the lines are read."""
    entries: list[_Entry] | None = None
    open_tags: list[tuple[str, int]] = []
    is_lost, tag = False, ""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if not line.strip():
            continue
        if header := _HEADER.fullmatch(line):
            tag, entries, is_lost = header[3], None, False
            if tag == "FREETEXT":
                _text_until("[/FREETEXT]", numbered, number, file)
            elif not header[2]:
                if header[1] == "[[" or tag in ("SECTION", "COMPOSITE_REQUIREMENT"):
                    open_tags.append((tag, number))
                entries = []
                yield tag, number, entries
            elif not open_tags or open_tags.pop()[0] != tag:
                file.faults.append((number, f"{line.strip()} closes nothing that is open"))
        elif entries is not None and (entry := _ENTRY.fullmatch(line)):
            value = (entry[4] or "").strip()
            if value == ">>>":
                value = _text_until("<<<", numbered, number, file)
            entries.append(_Entry(entry[3], value, number, len(entry[1]), bool(entry[2])))
        elif not is_lost and not (tag == "DOCUMENT" and line.startswith("  ")):
            cause = f"`{shorten(line.strip(), 40)}` is neither a [TAG] nor a `FIELD: value` of one"
            file.faults.append((number, cause))
            is_lost = True
    file.faults += ((line, f"this {tag} is never closed") for tag, line in open_tags)


def _text_until(end: str, numbered: Iterator[tuple[int, str]], start: int, file: SdocFile) -> str:
    text = []
    for _, line in numbered:
        if line.startswith(end):
            break
        text.append(line)
    else:
        file.faults.append((start, f"this text has no `{end}`, so nothing below it is read"))
    return "\n".join(text).strip()


def _node(tag: str, line: int, entries: list[_Entry], file: SdocFile) -> SdocNode:
    node, in_relations = SdocNode(tag, line), False
    for entry in entries:
        if not (entry.indent or entry.is_bullet):
            in_relations = entry.name in ("RELATIONS", "REFS")
            if entry.value and entry.name == "UID" and node.value("UID"):
                file.faults.append((entry.line, "gives a node a second UID; is a [TAG] missing?"))
            elif entry.value:
                node.fields.append(SdocField(*entry[:3]))
        elif in_relations and entry.is_bullet and entry.name == "TYPE":
            node.relations.append(SdocRelation(entry.value, entry.line))
        elif in_relations and node.relations and entry.name in _RELATION_KEYS:
            if key := _RELATION_KEYS[entry.name]:
                setattr(node.relations[-1], key, entry.value)
            if key == "value":
                node.relations[-1].line = entry.line
        else:
            file.faults.append((entry.line, f"`{entry.name}` is no part of a relation"))
    drop_broken_relations(node, file)
    return node


def drop_broken_relations(node: SdocNode, file: SdocFile) -> None:
    broken = [x for x in node.relations if x.type not in ("Parent", "Child", "File") or not x.value]
    cause = "a relation must be a Parent, a Child or a File, and name one"
    file.faults += ((x.line, cause) for x in broken if x.type != "BibRef")
    node.relations = [x for x in node.relations if x not in broken]


def _read_grammar(entries: list[_Entry], file: SdocFile) -> None:
    fields: dict[str, GrammarField] = {}
    last = GrammarField()
    for entry in entries:
        if entry.name == "IMPORT_FROM_FILE":
            file.imported_grammar = entry.line, entry.value
        elif entry.name == "TAG":
            fields = file.elements[entry.value] = {}
        elif entry.is_bullet:
            last = GrammarField()
            fields.update({entry.value: last} if entry.name == "TITLE" else {})
        elif entry.name == "TYPE":
            last.type = entry.value
        elif entry.name == "REQUIRED":
            last.is_required = entry.value == "True"
