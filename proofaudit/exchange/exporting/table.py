"""A project's requirements as rows of text, which every export format starts from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from proofaudit.exchange.records.columns import is_taken
from proofaudit.exchange.records.fields import (
    ATTRIBUTE_MARK,
    ATTRIBUTES,
    FIELDS,
    Field,
    attribute_field,
    cell_of,
    mark_of,
    own_field,
    value_at,
)
from proofaudit.exchange.records.stamp import write_stamp
from proofaudit.model.requirement import Requirement, id_order
from proofaudit.project.project import Project

# Present even when empty, so that there is a place to type them.
_ALWAYS = frozenset(
    {"id", "level", "status", "description", "rationale", "parent", "satisfies", "superseded_by"}
    | {"caller", "callee", "signature", "spec"}
)
_CONTRACT_COLUMNS = ("ID", "Status", "Caller", "Callee", "Signature", "Interface Type", "Protocol")


class ExportTable(NamedTuple):
    name: str
    header: list[str]
    rows: list[list[str]]


def requirements_table(project: Project) -> ExportTable:
    position = {spec.path: index for index, spec in enumerate(project.config.specs)}
    requirements = sorted(project.requirements.values(), key=lambda r: position[r.spec.path])
    ids = sorted(project.requirements, key=id_order)
    following = dict(zip(ids, ids[1:] + ids[:1], strict=True))
    cells = [_cells(r, project, following[r.id]) for r in requirements]
    used = {label for row in cells for label in row}
    labels = [x.label for x in FIELDS.values() if x.name in _ALWAYS or x.label in used]
    header = labels + sorted(used.difference(labels))
    return ExportTable(
        "Requirements", header, [[row.get(label, "") for label in header] for row in cells]
    )


def contracts_table(requirements: ExportTable) -> ExportTable:
    header = [label for label in _CONTRACT_COLUMNS if label in requirements.header]
    indexes = [requirements.header.index(label) for label in header]
    rows = ([row[index] for index in indexes] for row in requirements.rows)
    return ExportTable("Contracts", header, [row for row in rows if any(row[2:])])


def value_of(requirement: Requirement, field: Field) -> Any:
    """Another tool's item holds its links apart from its fields."""
    if requirement.is_foreign and field.holds_links:
        return [link.target for link in requirement.links if link.kind == field.keys[-1]]
    return value_at(requirement.data, field.keys)


def _own_fields(project: Project, requirement: Requirement) -> Iterator[Field]:
    vocabulary = project.config.vocabulary
    names = [
        *vocabulary.fields,
        "verification_methods",
        *(["type"] if vocabulary.item_types else []),
    ]
    kinds = (
        x.kind for x in project.trace.cross_links(requirement.id) if x.source == requirement.id
    )
    labels = (*(f"Field: {name}" for name in names), *(f"Link: {kind}" for kind in kinds))
    return filter(None, map(own_field, labels))


def _cells(requirement: Requirement, project: Project, following: str) -> dict[str, str]:
    spec = requirement.spec
    cells = {"ID": requirement.id, "Level": spec.type, "Proof Spec": spec.path}
    fields = {field.label: field for field in FIELDS.values() if field.keys}
    attributes = requirement.get(ATTRIBUTES)
    for name in attributes if isinstance(attributes, dict) else ():
        fields[ATTRIBUTE_MARK + name if is_taken(name) else name] = attribute_field(name)
    fields |= {field.label: field for field in _own_fields(project, requirement)}
    marks = {}
    for label, field in fields.items():
        if value := value_of(requirement, field):
            cells[label] = cell_of(field, value)
            marks[field.name] = mark_of(field, value)
    cells[FIELDS["stamp"].label] = write_stamp(
        project.config.name, requirement.id, following, marks
    )
    return cells
