"""Moves a requirement from one status to another, and records it."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.yaml.edit import YamlEdit
from proofaudit.model.errors import ProofError
from proofaudit.model.finding import Severity
from proofaudit.model.placeholder import require_real
from proofaudit.model.requirement import Requirement
from proofaudit.project.project import Project
from proofaudit.readers.specs.spec_format import spec_format


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(frozen=True, slots=True)
class Signature:
    """Who decided, why and when."""

    by: str
    reason: str
    at: str = field(default_factory=timestamp)

    def __post_init__(self) -> None:
        require_real("--reason", self.reason)
        require_real("--by", self.by)


def editable(
    project: Project, identifier: str, change: str | None = "make the change"
) -> Requirement:
    """The requirement, if its file may be written. If not, the error names `change`, or with None,
    how its own tool closes it."""
    requirement = sound(project, identifier)
    if requirement.is_foreign:
        tool = spec_format(requirement.spec.format)
        raise ProofError(
            f"{identifier} is kept by {tool.title}, whose files are never written here. "
            f"At {requirement.at()}, {change or tool.closing} "
            "yourself. Nothing was written."
        )
    return requirement


def sound(project: Project, identifier: str) -> Requirement:
    """The requirement, unless its file has a fault that makes its meaning doubtful."""
    requirement = project.requirement(identifier)
    for fault in project.faults:
        if fault.requirement == identifier and fault.severity is Severity.ERROR:
            raise ProofError(f"{fault.locations[0]}: {fault.cause}. Correct that first.")
    return requirement


# Implements: SW-REQ-815
def reschedule(project: Project, plan: Plan, identifier: str, due: date) -> None:
    item = project.issue_records.items.get(identifier) or editable(project, identifier)
    if not item.is_live:
        raise ProofError(f"{identifier} is {item.status}, so it has no next review")
    plan.yaml(item.path).set(("review_date",), due.isoformat())


def change_status(edit: YamlEdit, old: str, new: str, signature: Signature, note: str = "") -> None:
    edit.set(("status",), new)
    entry = {
        "date": signature.at,
        "from": old,
        "to": new,
        "reason": signature.reason.strip() + note,
        "changed_by": signature.by.strip(),
    }
    edit.append(("lifecycle", "change_history"), entry)


# Implements: SW-REQ-006
def supersede(
    project: Project, plan: Plan, old_id: str, new_id: str, signature: Signature | None
) -> bool:
    """False if that supersession is already on record. Only then is no signature needed."""
    old = editable(project, old_id, change=None)
    new = project.other_items.get(new_id) or sound(project, new_id)
    if old is new:
        raise ProofError(f"{old_id} cannot replace itself")
    if not new.is_live:
        successor = project.live_replacement(new_id)
        hint = f"; its own replacement is {successor}" if successor else ""
        raise ProofError(f"{new_id} is {new.status}, so it cannot be a replacement{hint}")
    if not old.is_live:
        if project.live_replacement(old_id) == new_id:
            return False
        # `superseded` with no replacement, as an import may leave it, is there to be completed.
        if old.replacement or old.status != "superseded":
            by = f", replaced by {old.replacement}" if old.replacement else ""
            raise ProofError(f"{old_id} is already {old.status}{by}; that record is not changed")
    if signature is None:
        raise ProofError(f"superseding {old_id} needs --by and --reason")

    edit = plan.yaml(old.path)
    deprecated_at = old.text("lifecycle", "deprecated_at") if old.status == "deprecated" else ""
    record = {
        "deprecated_by": new_id,
        "deprecated_at": deprecated_at or signature.at,
        "retired_by": new_id,
        "retired_at": signature.at,
        "superseded_by": new_id,
    }
    for key, value in record.items():
        edit.set(("lifecycle", key), value, before="change_history")
    status = old.status
    if status not in ("deprecated", "superseded"):
        change_status(edit, status, "deprecated", signature)
        status = "deprecated"
    change_status(edit, status, "superseded", signature, f" (replaced by {new_id})")
    return True


def retire(project: Project, plan: Plan, identifier: str, signature: Signature) -> bool:
    """False if it is already retired."""
    requirement = editable(project, identifier, change=None)
    if requirement.status == "retired":
        return False
    if not requirement.is_live:
        raise ProofError(
            f"{identifier} is already {requirement.status}; that record is not changed"
        )
    edit = plan.yaml(requirement.path)
    edit.set(("lifecycle", "retired_at"), signature.at, before="change_history")
    change_status(edit, requirement.status, "retired", signature)
    return True
