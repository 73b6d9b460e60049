"""A StrictDoc document, whichever language it is written in."""

from collections.abc import Container
from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.requirement import Direction
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft, key_for

_NOT_FIELDS = ("UID", "MID", "LEVEL", "PREFIX", "REQ_PREFIX")
_CONTENT = ("STATEMENT", "DESCRIPTION", "CONTENT")


class SdocField(NamedTuple):
    name: str
    value: str
    line: int


class SdocRelation(Struct):
    type: str
    line: int
    value: str = ""
    """A UID, or a path."""
    role: str = ""
    symbol: str = ""
    lines: str = ""


class SdocNode(Struct):
    tag: str
    line: int
    fields: list[SdocField] = []
    relations: list[SdocRelation] = []

    @property
    def is_normative(self) -> bool:
        return self.tag not in ("SECTION", "TEXT", "DOCUMENT")

    def value(self, name: str) -> str:
        return next((x.value for x in self.fields if x.name == name), "")

    def id(self, named: Container[str]) -> str:
        """Its UID, or its machine identifier where a relation names that."""
        return self.value("UID") or (self.value("MID") if self.value("MID") in named else "")


class GrammarField(Struct):
    type: str = "String"
    is_required: bool = False


class SdocFile(Struct):
    nodes: list[SdocNode] = []
    elements: dict[str, dict[str, GrammarField]] = {}
    """Its own grammar: the fields of each tag."""
    imported_grammar: tuple[int, str] | None = None
    includes: list[tuple[int, str]] = []
    faults: list[tuple[int, str]] = []


def as_draft(node: SdocNode, identifier: str, lists: Container[str]) -> ItemDraft:
    """`lists` names the fields that hold several values."""
    line = next((x.line for x in node.fields if x.name == "UID"), node.line)
    draft = ItemDraft(identifier, line, node.tag)
    content = next((name for name in _CONTENT if node.value(name)), "")
    for name, value, line in node.fields:
        key = "description" if name == content else key_for(name)
        key = "own_description" if key == "description" and name != content else key
        if name == "TAGS" or name in lists:
            draft.put(key, [x.strip() for x in value.split(",") if x.strip()], line)
        elif name not in _NOT_FIELDS:
            earlier = draft.fields.get(key)
            draft.put(key, f"{earlier}\n\n{value}" if earlier else value, line)
    if not node.is_normative:
        draft.put("normative", "false", line)
    for x in node.relations:
        if x.type == "File":
            target = ":".join(filter(None, (x.value, x.symbol)))
            draft.put("linked_files", [*draft.fields.get("linked_files", ()), target], x.line)
        else:
            leads = Direction.UP if x.type == "Parent" else Direction.DOWN
            kind = key_for(x.role or x.type)
            draft.links.append(DraftLink(x.value, kind, f"a {x.type} relation", x.line, leads))
    return draft
