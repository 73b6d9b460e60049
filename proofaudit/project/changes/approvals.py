"""Whether each approved requirement is still the text that was approved."""

from dataclasses import dataclass

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.review import Approval, BadRecord
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.suspects import fingerprint_of
from proofaudit.project.project import Project


@dataclass(frozen=True, slots=True)
class Approvals:
    current: list[Requirement]
    stale: list[tuple[Requirement, Approval]]
    unreadable: list[tuple[Requirement, BadRecord]]
    not_checkable: list[Requirement]
    """Approved by Proof, or by typing the status."""


# Implements: SW-REQ-134
def approvals(project: Project) -> Approvals:
    found, records = Approvals([], [], [], []), reviews(project)
    # Another tool's item keeps its own status, so its record alone says that it was approved.
    for requirement in (r for r in project.live if r.status == "approved" or r.is_foreign):
        record = records.records.get(requirement.id)
        if record and record.approval:
            if record.approval.fingerprint == fingerprint_of(project, requirement.id):
                found.current.append(requirement)
            else:
                found.stale.append((requirement, record.approval))
        elif fault := records.fault_of(requirement.id):
            found.unreadable.append((requirement, fault))
        elif requirement.status == "approved":
            found.not_checkable.append(requirement)
    return found
