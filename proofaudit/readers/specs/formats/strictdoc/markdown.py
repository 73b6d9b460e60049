"""Reads StrictDoc's Markdown: a node is a heading, with fields of the form `**Name**: value`."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.markdown import markdown_blocks
from proofaudit.readers.specs.formats.strictdoc.nodes import (
    SdocField,
    SdocFile,
    SdocNode,
    SdocRelation,
)
from proofaudit.readers.specs.formats.strictdoc.sdoc import drop_broken_relations

_FIELD = re.compile(r"\*\*([A-Za-z0-9][A-Za-z0-9 _-]*)\*\*:(.*)")
_RELATION_KEY = re.compile(rf"\s*(-\s+)?{_FIELD.pattern}")


def parse_markdown(path: str, content: bytes) -> SdocFile:
    file = SdocFile()
    text = decode(content, path, legacy=True).text
    if path.endswith(".gra.md") or not re.search(r"\*\*[UM]ID\*\*:", text):
        return file
    lines, blocks = split_lines(text), markdown_blocks(text)
    fenced = {index for block in blocks if block.kind == "fence" for index in block.lines}
    headings = [block for block in blocks if block.kind == "heading"]
    ends = [*(heading.lines.start for heading in headings[1:]), len(lines)]
    has_grammar = False
    for heading, end in zip(headings, ends, strict=False):
        title, body = heading.text.strip(), range(heading.lines.stop, end)
        for part in _records(lines, body, fenced):
            is_own = part.start == body.start
            node = SdocNode("", heading.lines.start + 1 if is_own else part.start + 1)
            node.fields = [SdocField("TITLE", title, node.line)] if is_own and title else []
            _fill(node, lines, part, fenced)
            drop_broken_relations(node, file)
            is_named = node.value("UID") or node.value("MID")
            if heading is headings[0] and is_own:
                node.tag, has_grammar = "DOCUMENT", bool(node.value("GRAMMAR"))
            elif not node.tag:
                is_requirement = is_named and (has_grammar or node.value("STATEMENT"))
                node.tag = "REQUIREMENT" if is_requirement else "SECTION"
            file.nodes.append(node)
    return file


def _records(lines: Sequence[str], body: range, fenced: Container[int]) -> Iterator[range]:
    """Below a heading's own fields, each `**Type**:` starts a node with no heading."""
    filled = [index for index in body if lines[index].strip()]
    starts = [
        index
        for index in filled[1:]
        if lines[index].startswith("**Type**:")
        and not lines[index - 1].strip()
        and index not in fenced
    ]
    return (range(*pair) for pair in pairwise([body.start, *starts, body.stop]))


def _fill(node: SdocNode, lines: Sequence[str], part: range, fenced: Container[int]) -> None:
    """The first paragraph holds the short fields. Text of no field is the statement."""
    texts: list[tuple[str, int, list[str]]] = []
    is_short, is_open = True, False
    for index in part:
        line = lines[index]
        name = texts[-1][0] if is_open else ""
        if index not in fenced and (start := _FIELD.fullmatch(line)):
            texts.append((start[1].strip().upper(), index + 1, [start[2]]))
            is_open = True
            is_short = is_short and texts[-1][0] not in ("STATEMENT", "RATIONALE", "COMMENT")
        elif name == "RELATIONS" and (key := _RELATION_KEY.fullmatch(line)):
            _add_to_relation(node, key, index + 1)
        elif not line.strip() and (name == "RELATIONS" or (is_short and is_open)):
            is_short = is_open = False
        elif is_open:
            texts[-1][2].append(line)
        elif line.strip():
            texts.append(("STATEMENT", index + 1, [line]))
            is_short, is_open = False, True
    for name, number, rows in texts:
        value = _plain(rows[0]) if len(rows) == 1 else "\n".join(rows).strip()
        if name == "TYPE":
            node.tag = node.tag or value
        elif name != "RELATIONS" and value:
            node.fields.append(SdocField(name, value, number))


def _add_to_relation(node: SdocNode, key: re.Match[str], line: int) -> None:
    if key[1] or not node.relations:
        node.relations.append(SdocRelation("", line))
    relation, name, value = node.relations[-1], key[2], _plain(key[3])
    if name == "Path" or (name == "ID" and relation.type != "File"):
        relation.value, relation.line = value, line
    elif attribute := {"Type": "type", "Role": "role", "ID": "symbol", "Lines": "lines"}.get(name):
        setattr(relation, attribute, value)


def _plain(value: str) -> str:
    value = value.strip().removesuffix("\\").strip()
    return value[1:-1] if re.fullmatch(r"`[^`]*`", value) else value
