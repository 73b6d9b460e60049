"""Merges an item into its requirement, against what the source held last time."""

from dataclasses import dataclass, field
from typing import Any

from proofaudit.exchange.importing.items import Item
from proofaudit.exchange.importing.ledger import Baseline, Entry
from proofaudit.exchange.records.criteria import merge_criteria
from proofaudit.exchange.records.fields import (
    ATTRIBUTES,
    FIELDS,
    UNRESOLVED,
    Field,
    Mark,
    Shape,
    entries,
    field_named,
    flatten,
    mark_of,
    own_field,
    value_at,
)
from proofaudit.exchange.records.source import Note, NoteKind
from proofaudit.model.requirement import TERMINAL_STATUSES, LinkKind, Requirement
from proofaudit.project.project import Project

_STAND_IN_FIELDS = ("title", "caller", "callee", "signature")
_REPLACEMENTS = ("superseded_by", "deprecated_by", "retired_by")


@dataclass(slots=True)
class Merged:
    changes: dict[Field, Any] = field(default_factory=dict)
    """An empty value removes the key."""
    notes: list[Note] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """The fields whose value here the source never had, and now takes the place of."""


def last_import(item: Item, entry: Entry | None, project: Project) -> Baseline | None:
    """What the item held when it was last imported. A later export of ours starts afresh."""
    if entry and item.stamp:
        is_own = item.stamp.is_from(project.config.name)
        if not entry.stamp.startswith(item.stamp.name if is_own else item.stamp.origin):
            return None
    return entry.fields if entry else None


def dropped_fields(item: Item, earlier: Baseline) -> list[str]:
    """Those that the source gave last time, and now says nothing about."""
    stated = {*_stated(item, earlier), *(["status"] if item.unknown_status else [])}
    return [name for name in earlier if name in FIELDS and name not in stated]


def baseline_of(item: Item, earlier: Baseline | None) -> Baseline:
    # A column that this export lacks is as it was.
    stated = _stated(item, earlier)
    kept = {name: x for name, x in (earlier or {}).items() if name not in stated}
    return kept | {name: mark_of(field_named(name), x) for name, x in item.values.items() if x}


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
    kept, disputed = [], []
    for name, given in values.items():
        target = field_named(name)
        current, incoming = value_at(local.data, target.keys), given
        if target.holds_links:
            incoming = _relinked(given, entries(current), project)
        elif target.shape is Shape.CRITERIA:
            incoming = _relinked_criteria(given or [], local, project)
        here, there = mark_of(target, current), mark_of(target, incoming)
        if here == there:
            continue
        before = _before(item, target, earlier, here, mark_of(target, given), project)
        before = _relinked(before, entries(current), project) if target.holds_links else before
        # Where another tool's cell was always empty, the field is ours alone.
        is_shared = bool(there or before or item.is_export)
        if isinstance(here, list) and isinstance(there, list):
            if not (overwrite and is_shared):
                incoming = _merge_lists(here, there, entries(before))
            elif set(here) - set(there) - set(before):
                merged.replaced.append(name)
            if set(incoming) != set(there) and is_shared:
                kept.append(name)
            if incoming == here:
                continue
        elif there == before and not (overwrite and is_shared):
            kept += [name] if there or (item.is_export and name in item.values) else []
            continue
        elif here != before and item.is_export and not overwrite and name != UNRESOLVED:
            disputed.append(name)
            continue
        elif here != before and here and not _is_filler(name, local, earlier):
            merged.replaced.append(name)
        if target.shape is Shape.CRITERIA:
            incoming = merge_criteria(current, incoming or [])
        merged.changes[target] = incoming
    if not (item.is_export or item.values.get("description")):
        _renew_stand_in(local, merged.changes)
    merged.notes += _notes(item, kept, disputed, merged.replaced, overwrite=overwrite)
    return merged


def _before(
    item: Item, target: Field, earlier: Baseline | None, here: Mark, there: Mark, project: Project
) -> Any:
    """What both sides last agreed on. With no record it is empty, so that nothing is removed."""
    stamp, name = item.stamp, target.name
    if stamp and earlier is None:
        return stamp.exported(name, here, there)
    # A cell still as we exported it does not undo what came back in another copy of the file.
    is_own = stamp and stamp.is_from(project.config.name)
    if stamp and is_own and name != UNRESOLVED and stamp.holds(name, there):
        return there
    return (earlier or {}).get(name, mark_of(target, None))


def _notes(
    item: Item, kept: list[str], disputed: list[str], replaced: list[str], *, overwrite: bool
) -> list[Note]:
    advice = "--overwrite takes the source's"
    doubt = "changed on both sides" if item.stamp else "differs, and the row has no `Proof Stamp`"
    outcome = (
        "had another value here, which --overwrite replaced"
        if overwrite
        else "changed on both sides; the source wins"
    )
    return [
        Note(kind, f"{item.id}{start} {', '.join(names)}{end}", item.record.place)
        for kind, start, names, end in (
            (NoteKind.LOCAL_EDIT, " keeps its local", kept, f"; {advice}"),
            (NoteKind.CONFLICT, ":", disputed, f" {doubt}; the local value stays, and {advice}"),
            (NoteKind.CONFLICT, ":", replaced, f" {outcome}"),
        )
        if names
    ]


def _is_filler(name: str, local: Requirement, earlier: Baseline | None) -> bool:
    """Whether an import made the value up, for want of one in the source."""
    if name == "description":
        return local.description == _stand_in(_stand_in_values(local))
    is_default = name == "status" and local.status == "draft"
    return name == UNRESOLVED or (is_default and earlier is not None and name not in earlier)


def _stated(item: Item, earlier: Baseline | None) -> dict[str, Any]:
    """The item's values, and an empty one for each that it has lost."""
    if not earlier:
        return dict(item.values)
    if _has_own_keys(item):
        lost = [name for name in earlier if name != "status"]
    elif item.is_export:
        # An export has no column for a field that no requirement fills.
        empty = [name for name in earlier if item.stamp and item.stamp.holds(name, "")]
        lost = [name for name in earlier if name == UNRESOLVED or name in empty]
    else:
        lost = [name for name in earlier if not (name in FIELDS or own_field(name))]
        # A link is not mended by leaving its column out.
        if not any(FIELDS[x].holds_links for x in item.values if x in FIELDS):
            lost = [name for name in lost if name != UNRESOLVED]
    return dict.fromkeys(lost, "") | _revived(item, earlier) | item.values


def _has_own_keys(item: Item) -> bool:
    """Each Doorstop item has keys of its own, so a missing one was removed."""
    return bool(item.record.key) and "Doorstop.UID" in item.record.values


def _revived(item: Item, earlier: Baseline) -> dict[str, str]:
    was_retired = earlier.get("status") == "retired"
    return (
        {"status": "draft"} if was_retired and item.record.key and not item.unknown_status else {}
    )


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


def _stand_in(values: dict[str, Any]) -> str:
    """A description for an item that has none."""
    title, caller, callee, signature = (flatten(values.get(name)) for name in _STAND_IN_FIELDS)
    if title or not (caller and callee):
        return title or signature
    return f"{caller} calls {callee}" + (f": {signature}" if signature else "")


def _stand_in_values(local: Requirement) -> dict[str, Any]:
    return {name: value_at(local.data, FIELDS[name].keys) for name in _STAND_IN_FIELDS}


def _renew_stand_in(local: Requirement, changes: dict[Field, Any]) -> None:
    old = _stand_in_values(local)
    new = _stand_in(old | {target.name: value for target, value in changes.items()})
    if local.description == _stand_in(old) != new:
        changes[FIELDS["description"]] = new
