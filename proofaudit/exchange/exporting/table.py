"""A project's requirements as rows of text, which every export format starts from."""

from typing import NamedTuple

from proofaudit.exchange.records.columns import is_taken
from proofaudit.exchange.records.fields import (
    ATTRIBUTE_MARK,
    ATTRIBUTES,
    FIELDS,
    attribute_field,
    cell_of,
    mark_of,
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
    cells = [_cells(r, project.config.name, following[r.id]) for r in requirements]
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


def _cells(requirement: Requirement, project: str, following: str) -> dict[str, str]:
    spec = requirement.spec
    cells = {"ID": requirement.id, "Level": spec.type, "Proof Spec": spec.path}
    fields = {field.label: field for field in FIELDS.values() if field.keys}
    attributes = requirement.get(ATTRIBUTES)
    for name in attributes if isinstance(attributes, dict) else ():
        fields[ATTRIBUTE_MARK + name if is_taken(name) else name] = attribute_field(name)
    marks = {}
    for label, field in fields.items():
        if value := value_at(requirement.data, field.keys):
            cells[label] = cell_of(field, value)
            marks[field.name] = mark_of(field, value)
    cells[FIELDS["stamp"].label] = write_stamp(project, requirement.id, following, marks)
    return cells
