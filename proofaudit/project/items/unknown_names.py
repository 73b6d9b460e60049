"""The names in a condition that mean nothing in a project, so that it would fit by mistake."""

from collections.abc import Collection, Iterable, Iterator

from proofaudit.model.requirement import ANY_KIND, LIVE_STATUSES, TERMINAL_STATUSES, Requirement
from proofaudit.model.rules.conditions import AtLeast, Condition, Has, Is, Linked, Matches
from proofaudit.model.spelling import did_you_mean, listing
from proofaudit.project.items.selection import (
    COMPUTED_FIELDS,
    FACTS,
    find_field,
    link_kinds_of,
    spelled_alike,
    values_of,
)
from proofaudit.project.project import Project
from proofaudit.readers.specs.issue_records import RECORD_FOLDERS
from proofaudit.readers.yaml.schema import load_schema


def unknown_names(project: Project, terms: Iterable[Condition]) -> list[str]:
    """A phrase for each, to follow the name of a rule or an option."""
    return list(dict.fromkeys(x for term in terms for x in _unknown(project, term)))


def unlisted_values(
    project: Project, terms: Iterable[Condition]
) -> Iterator[tuple[Requirement, str, str]]:
    """Each item, field and sentence where `asil: DD` would slip past a term for `asil: D`."""
    for field in dict.fromkeys(x.field for x in terms if isinstance(x, Is | AtLeast)):
        listed = project.config.vocabulary.fields.get(field, ())
        alike = set(map(spelled_alike, listed))
        for item in project.live if listed else ():
            for value in values_of(item, field):
                if spelled_alike(value) not in alike:
                    known = ", ".join(listed)
                    yield (
                        item,
                        field,
                        f"{item.id} has the {field} `{value}`, which is not one of {known}",
                    )


def doubtful_values(
    project: Project, terms: Collection[Condition]
) -> Iterator[tuple[set[str], str]]:
    """Items and a phrase where, with no list of values, `ASIL D` cannot be told from `B`."""
    exact = [x for x in terms if isinstance(x, Is) and is_own_field(x.field)]
    for field in dict.fromkeys(x.field for x in exact):
        if project.config.vocabulary.fields.get(field):
            continue
        named = {spelled_alike(value) for x in exact if x.field == field for value in x.values}
        named |= {True, False} if named & {True, False} else set()
        others = [
            (item.id, f"`{value}`")
            for item in project.live
            for value in values_of(item, field)
            if spelled_alike(value) not in named
        ]
        if others:
            values = listing(sorted({value for _, value in others}))
            yield (
                {identifier for identifier, _ in others},
                f"chooses by `{field}`, but `fields` does not list its values, "
                f"so it cannot tell whether {values} is meant to be left out",
            )


def is_own_field(field: str) -> bool:
    """The project made it up, as it does `asil`."""
    ours = (*COMPUTED_FIELDS, *load_schema("requirement")["properties"], "title")
    return field.removeprefix("attributes.").partition(".")[0] not in ours


def _unknown(project: Project, term: Condition) -> Iterator[str]:
    kinds = link_kinds_of(project)
    match term:
        case Linked(kind) if kind not in (*kinds, ANY_KIND):
            yield f"names the link kind `{kind}`, which is not declared{did_you_mean(kind, kinds)}"
        case Has(name) if name in FACTS or name in kinds:
            pass
        case Has(field) | Is(field) | Matches(field) | AtLeast(field) if not _is_field(
            project, field
        ):
            keys = {key for item in project.items.values() for key in item.data}
            hint = did_you_mean(field, {*_declared_fields(project), *keys, *FACTS, *kinds})
            yield f"names the field `{field}`, which no item has and `fields` does not list{hint}"
        case AtLeast(field) if not project.config.vocabulary.fields.get(field):
            yield f"compares `{field}`, but `fields` does not list its values, lowest first"
        case AtLeast(field, str(value)):
            yield from _unknown_values(project, field, [value])
        case Is(field, values):
            yield from _unknown_values(project, field, values)


def _declared_fields(project: Project) -> set[str]:
    ours = load_schema("requirement")["properties"]
    return {*COMPUTED_FIELDS, *ours, "title", *project.config.vocabulary.fields}


def _is_field(project: Project, field: str) -> bool:
    items = project.items.values()
    return field in _declared_fields(project) or any(find_field(x, field)[0] for x in items)


def _unknown_values(project: Project, field: str, values: Iterable[str]) -> Iterator[str]:
    known = _values(project, field)
    alike = set(map(spelled_alike, known))
    for value in values if known else ():
        if spelled_alike(value) not in alike:
            yield f"names the {field} `{value}`, which is unknown{did_you_mean(value, known)}"


def _values(project: Project, field: str) -> Collection[str]:
    """None where any value is possible."""
    vocabulary, specs = project.config.vocabulary, project.config.specs
    possible = {
        "type": ["requirement", "contract", *vocabulary.item_types, *RECORD_FOLDERS],
        "status": [*LIVE_STATUSES, *TERMINAL_STATUSES],
        "level": [spec.type for spec in specs],
        "spec": [spec.path for spec in specs],
    }
    if field not in possible:
        return vocabulary.fields.get(field, ())
    return {*possible[field], *map(COMPUTED_FIELDS[field], project.items.values())}
