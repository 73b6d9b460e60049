"""Whether an item fits a condition, and why not."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from proofaudit.model.config import FLAGS
from proofaudit.model.location import KeyPath
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text
from proofaudit.model.rules.conditions import (
    AllOf,
    AnyOf,
    AtLeast,
    Condition,
    Has,
    Is,
    Linked,
    Matches,
    Not,
    terms_of,
)
from proofaudit.model.spelling import fold, listing, shorten
from proofaudit.project.code.coverage import Covered, coverage
from proofaudit.project.project import Project, fact
from proofaudit.project.results.matrix import passing

_HELD = (Covered.DIRECTLY, Covered.THROUGH_CHILDREN)
# Where imports and other tools' formats keep the fields that are not ours.
_FIELD_HOMES: tuple[KeyPath, ...] = ((), ("attributes",))

COMPUTED_FIELDS: dict[str, Callable[[Requirement], str]] = {
    "id": lambda item: item.id,
    "type": lambda item: item.type,
    "status": lambda item: item.status,
    "level": lambda item: item.spec.type,
    "spec": lambda item: item.spec.path,
}
FACTS: dict[str, Callable[[Project, str], bool]] = {
    "parent": lambda project, x: bool(project.parents(x)),
    "child": lambda project, x: bool(project.trace.live_children(x)),
    "code": lambda project, x: coverage(project).implemented.get(x) in _HELD,
    "test": lambda project, x: coverage(project).verified.get(x) in _HELD,
    "passing_test": lambda project, x: (passing(project) or {}).get(x) in _HELD,
}


def select(project: Project, condition: Condition) -> list[Requirement]:
    """Known issues, risks and problem reports are among them only if their type is named."""
    terms = (x for x in terms_of(condition) if isinstance(x, Is) and x.field == "type")
    named = {fold(value) for term in terms for value in term.values}
    records = (x for x in project.issue_records.items.values() if x.type in named)
    return [x for x in (*project.requirements.values(), *records) if fits(project, x, condition)]


def fits(project: Project, item: Requirement, condition: Condition) -> bool:
    match condition:
        case Is(field, wanted):
            # A flag that is not set is false.
            found = values_of(item, field) or ["false"]
            return not set(map(spelled_alike, found)).isdisjoint(map(spelled_alike, wanted))
        case Matches(field, pattern):
            return any(re.search(pattern, value) for value in values_of(item, field))
        case AtLeast(field, None):
            return not _parents_above(project, item, field)
        case AtLeast(field, str(least)):
            return _rank(project, field, values_of(item, field)) >= _rank(project, field, [least])
        case Has(name) if name in FACTS:
            return FACTS[name](project, item.id)
        case Has(name) if name in link_kinds_of(project):
            return any(link.kind == name for link in item.links)
        case Has(name):
            return bool(values_of(item, name))
        case Linked(other=other, is_every=True):
            return all(fits(project, end, other) for end in _ends(project, item, condition))
        case Linked(other=other):
            ends = _ends(project, item, condition)
            return any(end.is_live and fits(project, end, other) for end in ends)
        case Not(inner):
            return not fits(project, item, inner)
        case AnyOf(parts):
            return any(fits(project, item, part) for part in parts)
        case _:
            return not any(unmet(project, item, condition))


def unmet(project: Project, item: Requirement, condition: Condition) -> Iterator[Condition]:
    parts = condition.parts if isinstance(condition, AllOf) else (condition,)
    return (part for part in parts if not fits(project, item, part))


def instead(project: Project, item: Requirement, term: Condition) -> str:
    """What an item has in place of what a term asks for; empty if there is nothing to add."""

    def shown(other: Requirement, field: str) -> str:
        return shorten(", ".join(values_of(other, field)), 60) or "none"

    match term:
        case AtLeast(field, None):
            above = (f"{x.id} has {shown(x, field)}" for x in _parents_above(project, item, field))
            return f"it has {shown(item, field)}, and {listing(above)}"
        case Is(field) | Matches(field) | AtLeast(field):
            return f"it has {shown(item, field)}"
        case Linked(other=other, is_every=True):
            ends = _ends(project, item, term)
            return "not so " + listing(x.id for x in ends if not fits(project, x, other))
    return ""


def values_of(item: Requirement, field: str) -> list[str]:
    if field in COMPUTED_FIELDS:
        return [COMPUTED_FIELDS[field](item)]
    value = find_field(item, field)[1]
    texts = (as_text(x).strip() for x in (value if isinstance(value, list) else [value]) if x)
    return list(filter(None, texts))


def find_field(item: Requirement, field: str) -> tuple[KeyPath, Any]:
    """The keys and the value of a dotted name, in any case. The keys are empty if it is absent."""
    for home in _FIELD_HOMES:
        keys: KeyPath = ()
        value: Any = item.data
        for name in (*home, *field.split(".")):
            among = value if isinstance(value, dict) else {}
            key = (
                name
                if name in among
                else next((x for x in among if fold(x) == fold(str(name))), None)
            )
            if key is None:
                break
            keys, value = (*keys, key), value[key]
        else:
            return keys, value
    return (), None


def spelled_alike(value: str) -> str | bool:
    return FLAGS.get(fold(value), fold(value))


@fact
def link_kinds_of(project: Project) -> set[str]:
    return {*project.link_kinds, *(link.kind for link in project.trace.links), "replaced_by"}


def _ends(project: Project, item: Requirement, term: Linked) -> list[Requirement]:
    ids = project.trace.neighbours(item.id, term.kind, incoming=term.is_incoming)
    return [project.items[x] for x in ids]


def _parents_above(project: Project, item: Requirement, field: str) -> list[Requirement]:
    own = _rank(project, field, values_of(item, field))
    parents = (project.items[x] for x in project.parents(item.id))
    return [x for x in parents if x.is_live and _rank(project, field, values_of(x, field)) > own]


def _rank(project: Project, field: str, values: list[str]) -> int:
    """An item with no value is below every value."""
    scale = list(map(spelled_alike, project.config.vocabulary.fields.get(field, ())))
    return max((scale.index(x) for x in map(spelled_alike, values) if x in scale), default=-1)
