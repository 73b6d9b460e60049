"""What a control document says near each contract's id. It may be generated or written by hand."""

import html
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from proofaudit.readers.io.text import split_lines
from proofaudit.readers.markdown import markdown_blocks

_HEADING = re.compile(r"(#{1,6}|={1,6}) ")
_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)]) |\|")
_LABEL = re.compile(r"[-*+|\s]*+(caller|callee)[*\s]*+[:|](.*)", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,32};")
_ID = re.compile(r"[^\W_](?:[\w.-]*[^\W_])?")
_ROLES = ("caller", "callee")


@dataclass(slots=True)
class ContractPassage:
    """The section whose heading has the id, or else its row, item or paragraph and heading."""

    line: int
    lines: list[str] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    """What stands after `Caller:` and `Callee:`, or in columns of those names."""


def passages_by_id(text: str, ids: Collection[str]) -> dict[str, list[ContractPassage]]:
    found: defaultdict[str, list[ContractPassage]] = defaultdict(list)
    sections: dict[int, ContractPassage] = {}
    section, block = ContractPassage(1), None
    heading = ""
    blocks = {index + 1: one for one in markdown_blocks(text) for index in one.lines}
    for number, raw in enumerate(split_lines(text), 1):
        line = _plain(raw)
        parsed = blocks.get(number)
        in_fence = parsed is not None and parsed.kind == "fence"
        named = _ids_in(line, ids)
        if not in_fence and (mark := _HEADING.match(raw)):
            level = len(mark[1])
            # A section takes in its subsections, but not one that is about another contract.
            sections = {} if named else {k: v for k, v in sections.items() if k < level}
            section = sections[level] = ContractPassage(number)
            heading, block, holder = line, None, section
        else:
            if block is None or not raw.strip() or _ITEM.match(raw) or in_fence:
                block = ContractPassage(number, [heading])
            holder = section if raw.lstrip().startswith("<!--") else block
        columns = [cell.lower() for cell in _cells(parsed.header or parsed.cells)] if parsed else []
        if block and parsed and parsed.header and all(role in columns for role in _ROLES):
            cells = _cells(parsed.cells)
            block.roles = {k: v for k, v in zip(columns, cells, strict=False) if k in _ROLES}
            # A row is about the ids in its first cell that has any; a later "see also" is not.
            named = next(filter(None, (_ids_in(cell, ids) for cell in cells)), [])
        label = None if all(role in columns for role in _ROLES) else _LABEL.match(line)
        for passage in (*sections.values(), *filter(None, [block])):
            passage.lines.append(line)
            if label and (passage is block or passage is section):
                passage.roles.setdefault(label[1].lower(), label[2])
        for identifier in named:
            if not found[identifier] or found[identifier][-1] is not holder:
                found[identifier].append(holder)
    return dict(found)


def _cells(row: tuple[str, ...]) -> list[str]:
    return [_plain(cell).strip("*` ") for cell in row]


def _ids_in(text: str, ids: Collection[str]) -> list[str]:
    return [word for word in dict.fromkeys(_ID.findall(text)) if word in ids]


def _plain(markdown: str) -> str:
    return _ESCAPE.sub(lambda match: match[1] or html.unescape(match[0]), markdown)
