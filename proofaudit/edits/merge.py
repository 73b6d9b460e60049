"""What only a superseded requirement holds, and carrying it over to its replacement."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from proofaudit.edits.files.plan import Plan
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text, authored_fields
from proofaudit.model.spelling import fold
from proofaudit.project.project import Project

_THE_CALL = ("interface.caller", "interface.callee", "interface.signature")
_PARENTS = ("parent", "traces.satisfies")
_LISTS_EVEN_OF_ONE = ("assumptions", "guarantees", "_extra", "components", "consumer", "tags")


@dataclass(frozen=True, slots=True)
class Holding:
    keys: tuple[str, ...]
    value: Any
    is_item: bool
    """It is one entry of the list at `keys`."""
    obstacle: str = ""
    """Why it cannot be carried over."""

    def __str__(self) -> str:
        why = f" ({self.obstacle})" if self.obstacle else ""
        return f"{'.'.join(self.keys)}: {as_text(self.value)}{why}"


# Implements: SW-REQ-665
def only_in(project: Project, old_id: str, new_id: str) -> list[Holding]:
    old, new = project.requirements[old_id], project.items[new_id]
    return [*_parents(project, old_id, new_id), *_fields(old, new)]


def carry_over(project: Project, plan: Plan, new_id: str, holdings: list[Holding]) -> None:
    for holding in holdings:
        if not holding.obstacle:
            edit = plan.yaml(project.requirement(new_id).path)
            (edit.append if holding.is_item else edit.set)(holding.keys, holding.value)


def _parents(project: Project, old_id: str, new_id: str) -> Iterator[Holding]:
    has = {old_id, new_id, *project.parents(new_id)}
    for parent in project.parents(old_id):
        if parent not in has and project.items[parent].is_live:
            obstacle = "it would make a cycle" if project.trace.way_up(parent, {new_id}, []) else ""
            yield Holding(("traces", "satisfies"), parent, True, obstacle)


def _fields(old: Requirement, new: Requirement) -> Iterator[Holding]:
    """Lists, the terms of a contract and a rationale. Other text is the replacement's to word."""
    for name, value in authored_fields(old.data).items():
        keys = tuple(name.split("."))
        if name in (*_THE_CALL, *_PARENTS) or old.get(*keys) is None:
            continue
        theirs, is_term = new.get(*keys), keys[0] == "interface"
        obstacle = f"{new.id} is no contract" if is_term and not new.interface else ""
        if any(not isinstance(new.get(*keys[:n]) or {}, dict) for n in range(1, len(keys))):
            obstacle = f"{new.id} has it in another form"
        if name.endswith(_LISTS_EVEN_OF_ONE) or list in (type(value), type(theirs)):
            said = {fold(as_text(item)) for item in _items(theirs)}
            taken = {item.get("id") for item in _items(theirs) if isinstance(item, Mapping)}
            for item in _items(value):
                clashes = isinstance(item, Mapping) and item.get("id") in taken - {None}
                if fold(as_text(item)) not in said:
                    yield Holding(keys, item, True, "its id is taken" if clashes else obstacle)
        elif not theirs and (is_term or name == "rationale"):
            yield Holding(keys, value, False, obstacle)
        elif is_term and fold(value) != fold(as_text(theirs)):
            yield Holding(keys, value, False, f"{new.id} has {as_text(theirs)}")


def _items(value: Any) -> list[Any]:
    return list(filter(None, value if isinstance(value, list) else [value]))
