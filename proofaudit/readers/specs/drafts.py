"""An item as another tool's file has it, and the requirement that it becomes."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.requirement import DIRECTIONS, Direction, Link, LinkKind, Requirement, Spec
from proofaudit.readers.specs.spec_format import SpecReading

# Keys that mean something else in our own format. A tool's field of such a name is an attribute.
_RESERVED = frozenset(
    {"id", "type", "parent", "traces", "history", "lifecycle", "stakeholder", "attributes"}
    | {"interface", "audit_ignore", "verification_state"}
)
_CLOSED = ("deleted", "obsolete", "removed", "withdrawn")


class DraftLink(NamedTuple):
    target: str
    kind: str
    field: str
    """What the file calls the place."""
    line: int
    leads: Direction


@dataclass(slots=True)
class ItemDraft:
    id: str
    line: int
    type: str
    fields: dict[str, Any] = field(default_factory=dict)
    """By our keys where we have one: `title`, `description`, `rationale`, `status`, `tags`."""
    lines: dict[str, int] = field(default_factory=dict)
    links: list[DraftLink] = field(default_factory=list)

    def put(self, key: str, value: Any, line: int) -> None:
        self.fields[key] = value
        self.lines.setdefault(key, line)


def key_for(name: str) -> str:
    """`safety_level` for `Safety Level`."""
    return re.sub(r"\W+", "_", name.strip()).lower()


def as_requirement(
    draft: ItemDraft,
    path: str,
    spec: Spec,
    reading: SpecReading,
    resolve: Callable[[str], str] = str,
) -> Requirement:
    """`resolve` gives the id that a link's target stands for. `reading` learns the kinds."""
    data: dict[str, Any] = {"id": draft.id, "type": draft.type}
    for key, value in draft.fields.items():
        if value:
            is_apart = key in _RESERVED or isinstance(value, dict)
            (data.setdefault("attributes", {}) if is_apart else data)[key] = value
    if "title" in data:
        data.setdefault("description", data["title"])
    links = tuple(
        Link(draft.id, resolve(x.target), _kind(x, reading), path, (x.field,), x.line)
        for x in draft.links
    )
    for kind, target in sorted({(link.kind.value, link.target) for link in links}):
        key = "linked_components" if kind == "components" else kind
        data.setdefault("traces", {}).setdefault(key, []).append(target)
    status = str(data.get("status", "")).strip().lower()
    status = "retired" if status in _CLOSED else status
    content = json.dumps(data).encode()
    return Requirement(
        draft.id, path, draft.line, spec, status, links, data, content, draft.type, draft.lines
    )


def _kind(link: DraftLink, reading: SpecReading) -> LinkKind:
    """A kind leads one way, so a name that is taken by the other way gets this one added."""
    kind = LinkKind(link.kind)
    if reading.link_kinds.get(kind, DIRECTIONS.get(kind, link.leads)) is not link.leads:
        kind = LinkKind(f"{kind}_{link.leads}")
    reading.link_kinds[kind] = link.leads
    return kind


def note_unreadable(reading: SpecReading, error: InputError, identifier: str = "") -> None:
    reading.faults.append(Fault.of(error))
    reading.unreadable[identifier or error.path] = error.path
