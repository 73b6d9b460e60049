"""Merges an item into its requirement, against what the source held last time."""

from dataclasses import dataclass, field
from typing import Any

from proofaudit.exchange.criteria import merge_criteria
from proofaudit.exchange.fields import (
    ATTRIBUTES,
    FIELDS,
    Field,
    Shape,
    cell_of,
    comparable,
    entries,
    field_named,
    flatten,
    value_at,
)
from proofaudit.exchange.items import Item
from proofaudit.exchange.ledger import Baseline, digest
from proofaudit.exchange.source import Note, NoteKind
from proofaudit.model.requirement import TERMINAL_STATUSES, LinkKind, Requirement
from proofaudit.project.project import Project

_STAND_IN_FIELDS = ("title", "caller", "callee", "signature")
_REPLACEMENTS = ("superseded_by", "deprecated_by", "retired_by")


@dataclass(slots=True)
class Merged:
    changes: dict[Field, Any] = field(default_factory=dict)
    """An empty value removes the key."""
    notes: list[Note] = field(default_factory=list)


def baseline_of(item: Item, earlier: Baseline | None) -> Baseline:
    # A column that this export lacks is as it was.
    kept = {name: x for name, x in (earlier or {}).items() if name not in _stated(item, earlier)}
    return kept | {name: _mark(field_named(name), x) for name, x in item.values.items() if x}


def new_requirement(item: Item) -> dict[str, Any]:
    values = {"status": "draft"} | {name: value for name, value in item.values.items() if value}
    if not item.is_export and "description" not in values:
        values["description"] = _stand_in(item.values)
    data: dict[str, Any] = {"id": item.id}
    for name in [*(x for x in FIELDS if x in values), *sorted(values.keys() - FIELDS.keys())]:
        *outer, last = field_named(name).keys
        holder = data
        for key in outer:
            holder = holder.setdefault(key, {})
        holder[last] = values[name]
    return data


# Implements: SW-REQ-503
def merge(
    item: Item, local: Requirement, earlier: Baseline | None, project: Project, *, overwrite: bool
) -> Merged:
    merged = Merged()
    values = _stated(item, earlier)
    _guard_status(item, local, earlier or {}, values, merged)
    kept, overwritten = [], []
    for name, incoming in values.items():
        target = field_named(name)
        if target.holds_links:
            incoming = _relinked(incoming, entries(value_at(local.data, target.keys)), project)
        elif target.shape is Shape.CRITERIA:
            incoming = _relinked_criteria(incoming or [], local, project)
        current = value_at(local.data, target.keys)
        here, there = _mark(target, current), _mark(target, incoming)
        if here == there:
            continue
        if item.is_export and earlier is None:
            before = here
        else:
            before = (earlier or {}).get(name, _mark(target, None))
            before = _relinked(before, entries(current), project) if target.holds_links else before
        if overwrite and (there or before):
            before = here
        if isinstance(here, list) and isinstance(there, list):
            incoming = _merge_lists(here, there, entries(before))
            if set(incoming) != set(there) and earlier is not None and (there or before):
                kept.append(name)
            if incoming == here:
                continue
        elif there == before:
            kept += [name] if there else []
            continue
        elif here != before and here and name in (earlier or ()):
            overwritten.append(name)
        if target.shape is Shape.CRITERIA:
            incoming = merge_criteria(current, incoming or [])
        merged.changes[target] = incoming
    if not (item.is_export or item.values.get("description")):
        _renew_stand_in(local, merged.changes)
    place = item.record.place
    if kept:
        message = f"{local.id} keeps its local {', '.join(kept)}; --overwrite takes the source's"
        merged.notes.append(Note(NoteKind.LOCAL_EDIT, message, place))
    if overwritten:
        message = f"{local.id}: {', '.join(overwritten)} changed on both sides; the source wins"
        merged.notes.append(Note(NoteKind.CONFLICT, message, place))
    return merged


def _stated(item: Item, earlier: Baseline | None) -> dict[str, Any]:
    """The item's values, and an empty one for each that it has lost."""
    # Each Doorstop item has keys of its own, so a missing one was removed.
    has_own_keys = item.record.key and "Doorstop.UID" in item.record.values
    lost = {
        name: ""
        for name in earlier or ()
        if name != "status" and (has_own_keys or name.startswith(f"{ATTRIBUTES}."))
    }
    was_retired = (earlier or {}).get("status") == "retired"
    revived = (
        {"status": "draft"} if was_retired and item.record.key and not item.unknown_status else {}
    )
    return lost | revived | item.values


def _guard_status(
    item: Item, local: Requirement, earlier: Baseline, values: dict[str, Any], merged: Merged
) -> None:
    if item.unknown_status.lower() == local.status:
        values.pop(f"{ATTRIBUTES}.Status", None)
    if local.is_live or values.get("status") in TERMINAL_STATUSES:
        return
    ended_by_source = earlier.get("status") == local.status and (
        not local.replacement or local.replacement in [earlier.get(x) for x in _REPLACEMENTS]
    )
    if not ended_by_source:
        for name in ("status", *_REPLACEMENTS):
            values.pop(name, None)
        by = f" by {local.replacement}" if local.replacement else ""
        message = f"{local.id} is {local.status}{by} here and stays so, but the source still has it"
        merged.notes.append(Note(NoteKind.NOT_REVIVED, message, item.record.place))
    elif "status" in values:
        message = f"{local.id} was {local.status} in the source, and is now {values['status']}"
        merged.notes.append(Note(NoteKind.REVIVED, message, item.record.place))


def _relinked(value: Any, local: list[str], project: Project) -> Any:
    """`value`, after the moves that superseding a requirement has made in the `local` links."""
    held = set(local)

    def moved(target: str) -> str:
        replacement = None if target in held else project.live_replacement(target)
        return replacement if replacement and replacement in held else target

    return list(dict.fromkeys(map(moved, value))) if isinstance(value, list) else moved(value)


def _relinked_criteria(criteria: list[Any], local: Requirement, project: Project) -> list[Any]:
    held = [link.target for link in local.links if link.kind is LinkKind.DERIVES]
    return [
        x | {"derived_reqs": _relinked(x["derived_reqs"], held, project)}
        if "derived_reqs" in x
        else x
        for x in criteria
    ]


def _merge_lists(here: list[str], there: list[str], before: list[str]) -> list[str]:
    removed, known = set(before) - set(there), {*before, *here}
    return [x for x in here if x not in removed] + [x for x in there if x not in known]


def _mark(target: Field, value: Any) -> str | list[str]:
    """What is compared, and what the ledger keeps."""
    if target.shape in (Shape.LIST, Shape.LINKS):
        return entries(comparable("\n".join(entries(value))).split("\n"))
    text = comparable(cell_of(target, value))
    return text if not text or target.holds_links or target.name == "status" else digest(text)


def _stand_in(values: dict[str, Any]) -> str:
    """A description for an item that has none."""
    title, caller, callee, signature = (flatten(values.get(name)) for name in _STAND_IN_FIELDS)
    if title or not (caller and callee):
        return title or signature
    return f"{caller} calls {callee}" + (f": {signature}" if signature else "")


def _renew_stand_in(local: Requirement, changes: dict[Field, Any]) -> None:
    old = {name: value_at(local.data, FIELDS[name].keys) for name in _STAND_IN_FIELDS}
    new = _stand_in(old | {target.name: value for target, value in changes.items()})
    if local.description == _stand_in(old) != new:
        changes[FIELDS["description"]] = new
