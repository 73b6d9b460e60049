"""The fields that travel: where each stands in a requirement file, and the names it goes by."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from proofaudit.exchange.records.criteria import render_criteria
from proofaudit.exchange.records.vocabulary import words
from proofaudit.model.requirement import UNRESOLVED_LINKS
from proofaudit.readers.io.xml_tree import xml_safe

ATTRIBUTES = "attributes"
"""The key of a requirement file that holds what has no field."""
ATTRIBUTE_MARK = "Attribute: "
"""Starts the name of an exported attribute that would otherwise be taken for a field."""
UNRESOLVED = f"{ATTRIBUTES}.{UNRESOLVED_LINKS}"

Mark = str | list[str]


class Shape(Enum):
    TEXT = auto()
    LIST = auto()
    LINK = auto()
    LINKS = auto()
    CRITERIA = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    name: str
    label: str
    """Its column in an export."""
    keys: tuple[str, ...]
    """Empty for a field that only steers the import."""
    shape: Shape
    standard: tuple[str, ...]
    """Names that a format or tool defines. The first that is present wins."""
    usual: tuple[str, ...]
    """Names that people use. Two of them in one header are ambiguous."""
    fallback: tuple[str, ...]
    """Names that count only when there is nothing better. The first that is present wins."""

    @property
    def holds_links(self) -> bool:
        return self.shape in (Shape.LINK, Shape.LINKS)


def _field(
    name: str,
    label: str,
    keys: str,
    shape: Shape = Shape.TEXT,
    *,
    standard: str = "",
    usual: str = "",
    fallback: str = "",
) -> Field:
    path = tuple(filter(None, keys.split(".")))
    return Field(name, label, path, shape, words(standard), words(usual), words(fallback))


# In the order of an export's columns and of a new file's keys.
_ALL = (
    _field(
        "id",
        "ID",
        "",
        standard="Doorstop.UID, IE PUID, ReqIF.ForeignID, Object Identifier",
        usual="id, req id, requirement id, identifier, uid, item id, contract id, interface id,"
        "work item id, document key, issue key, req no, requirement number, requirement no",
        fallback="key, puid, object id, global id, absolute number, ref, number, no, nr, #",
    ),
    _field("level", "Level", "", usual="level, requirement level", fallback="tier, layer"),
    _field("status", "Status", "status", usual="status, state, requirement status, req status",
           fallback="workflow status, workflow state, ReqIF.ForeignState, object status,"
           "lifecycle status, approval status"),
    _field("title", "Title", "title", standard="Doorstop.Header", usual="title, titel",
           fallback="name, summary, requirement name, requirement title, ReqIF.Name, short text,"
           "object short text, long name"),
    _field("heading", "Heading", "", standard="ReqIF.ChapterName, Object Heading", usual="heading"),
    _field(
        "description",
        "Description",
        "description",
        standard="Doorstop.Text, ReqIF.Text, Object Text, Primary Text",
        usual="description, text, requirement text, req text, statement, requirement statement,"
        "requirement description, beschreibung",
        fallback="requirement, requirements, anforderung, txt, content, body,"
        "ReqIF.Description, desc",
    ),
    _field("rationale", "Rationale", "rationale", usual="rationale", fallback="justification"),
    _field("parent", "Parent", "parent", Shape.LINK,
           usual="parent, parents, parent id, parent ids, parent requirement, parent requirements,"
           "parent req, parent key"),
    _field(
        "satisfies",
        "Satisfies",
        "traces.satisfies",
        Shape.LINKS,
        usual="satisfies, traces to, trace to, derived from, derives from, refines, implements,"
        "upstream, upstream id, upstream ids, upstream items, upstream relationships, links,"
        "out links, linked work items",
    ),
    _field("children", "Children", "", Shape.LINKS,
           usual="children, child ids, child requirements, satisfied by, refined by, downstream,"
           "downstream id, downstream ids, downstream items, downstream relationships"),
    _field("related", "Related", "traces.related", Shape.LINKS,
           usual="related, related to, relates to, depends on, see also"),
    _field("superseded_by", "Superseded By", "lifecycle.superseded_by", Shape.LINK,
           usual="superseded by, replaced by"),
    _field("deprecated_by", "Deprecated By", "lifecycle.deprecated_by", Shape.LINK),
    _field("retired_by", "Retired By", "lifecycle.retired_by", Shape.LINK),
    _field("caller", "Caller", "interface.caller", usual="caller, interface caller",
           fallback="calling component, calling service, client, consumer"),
    _field("callee", "Callee", "interface.callee", usual="callee, interface callee",
           fallback="called component, called service, server, provider"),
    _field("signature", "Signature", "interface.signature", usual="signature, interface signature",
           fallback="rpc, operation, endpoint"),
    _field("method", "HTTP Method", ""),  # Known by its values: see http_calls.
    _field("interface_type", "Interface Type", "interface.type",
           usual="interface type, contract type"),
    _field("protocol", "Protocol", "interface.protocol", usual="protocol, interface protocol"),
    _field("assumptions", "Assumptions", "interface.assumptions", usual="assumptions"),
    _field("guarantees", "Guarantees", "interface.guarantees", usual="guarantees"),
    _field("producer", "Producer", "interface.producer"),
    _field("consumers", "Consumers", "interface.consumer", Shape.LIST),
    _field("interface_owner", "Interface Owner", "interface.owner", usual="interface owner"),
    _field("interface_version", "Interface Version", "interface.version",
           usual="interface version"),
    _field("compatibility_policy", "Compatibility Policy", "interface.compatibility_policy",
           usual="compatibility policy"),
    _field("risk_tier", "Risk Tier", "interface.risk_tier", usual="risk tier"),
    _field("component", "Component", "component", usual="component"),
    _field("components", "Components", "traces.components", Shape.LIST, usual="components"),
    _field("priority", "Priority", "priority", usual="priority", fallback="prio"),
    _field("category", "Category", "category", usual="category"),
    _field("req_type", "Req Type", "req_type", usual="req type"),
    _field("tags", "Tags", "tags", Shape.LIST, usual="tags", fallback="labels, keywords"),
    _field("fretish", "FRETish", "fretish", usual="fretish"),
    _field("assurance_level", "Assurance Level", "verification.assurance_level",
           usual="assurance level"),
    _field("persona", "Persona", "stakeholder.persona", usual="persona"),
    _field("story", "Story", "stakeholder.story"),
    _field("criteria", "Criteria", "stakeholder.acceptance_criteria", Shape.CRITERIA),
    _field("implemented_in", "Implemented In", "traces.implemented_by_extra", Shape.LIST,
           standard="Doorstop.Code"),
    _field("verified_in", "Verified In", "traces.verified_by_extra", Shape.LIST,
           standard="Doorstop.Tests"),
    _field("documented_in", "Documented In", "traces.documented_by_extra", Shape.LIST),
    _field("item_type", "Item Type", "", standard="IE Object Type",
           usual="item type, object type, artifact type, work item type",
           fallback="type, requirement type, issue type, kind"),
    # Only our own exports have these columns.
    _field("spec", "Proof Spec", "", usual="proof spec"),
    _field("stamp", "Proof Stamp", "", usual="proof stamp"),
)  # fmt: skip
FIELDS = {field.name: field for field in _ALL}
_OWN_LABEL = re.compile(r"(Link|Field): (\w[\w -]{0,99})")
_OUR_KEYS = {keys for field in _ALL for keys in (field.keys, field.keys[:1])} | {
    (key,) for key in ("id", "history", "audit_ignore", ATTRIBUTES)
}
CONTRACT_FIELDS = ("caller", "callee", "signature")
COLUMN_CHOICES = (*(name for name in FIELDS if name not in ("spec", "stamp")), "attribute", "skip")


def attribute_field(name: str) -> Field:
    return Field(f"{ATTRIBUTES}.{name}", name, (ATTRIBUTES, name), Shape.TEXT, (), (), ())


def own_field(label: str) -> Field | None:
    """A project's own link kind or field, by its label: `Link: mitigates`, `Field: asil`."""
    found = _OWN_LABEL.fullmatch(label)
    keys = found and (("traces", found[2]) if found[1] == "Link" else (found[2],))
    if not keys or keys in _OUR_KEYS:
        return None
    return Field(label, label, keys, Shape.LINKS if keys[1:] else Shape.TEXT, (), (), ())


def field_named(name: str) -> Field:
    return (
        FIELDS.get(name) or own_field(name) or attribute_field(name.removeprefix(f"{ATTRIBUTES}."))
    )


def value_at(data: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    value: Any = data
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def flatten(value: Any) -> str:
    """Any YAML value as text."""
    if isinstance(value, list):
        return "\n".join(map(flatten, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {flatten(entry)}" for key, entry in value.items())
    return value or ""


def entries(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if (text := flatten(item).strip())]


def cell_of(field: Field, value: Any) -> str:
    """How a field's value is written in an export."""
    if field.shape is Shape.CRITERIA:
        return render_criteria(value)
    if field.shape is Shape.TEXT:
        return flatten(value)
    return (", " if field.holds_links else "\n").join(entries(value))


def mark_of(field: Field, value: Any) -> Mark:
    """What an import compares, and what is kept of a value to compare it later."""
    if field.shape in (Shape.LIST, Shape.LINKS):
        return entries(comparable("\n".join(entries(value))).split("\n")) if value else []
    text = comparable(cell_of(field, value)) if value else ""
    if field.name == "status":
        return text.lower()
    return text if not text or field.holds_links else digest(text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]


def comparable(text: str) -> str:
    """`text` without what a trip through another tool changes."""
    return xml_safe(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
