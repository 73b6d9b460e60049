"""Who approved each requirement, and whether it is still the text that they approved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.people import is_same_person
from proofaudit.model.reviews.review import (
    Approval,
    BadRecord,
    Cause,
    How,
    Part,
    Record,
    Suspect,
    moment_of,
)
from proofaudit.model.reviews.signoff import ApprovalRecord
from proofaudit.project.changes.reviews import Reviews, reviews
from proofaudit.project.changes.suspects import fingerprint_of
from proofaudit.project.project import Project, fact
from proofaudit.readers.stored.review_records import record_path
from proofaudit.readers.stored.signoffs import APPROVALS, Signoffs, read_approvals


class Approver(Struct, frozen=True):
    approval: Approval
    role: str
    path: str
    """Of the record."""
    is_current: bool

    @property
    def name(self) -> str:
        return self.approval.decision.by

    def __str__(self) -> str:
        return f"{self.name} ({self.role})" if self.role else self.name


@dataclass(frozen=True, slots=True)
class Approvals:
    current: list[Requirement]
    """Someone has approved each as it stands."""
    stale: list[tuple[Requirement, Approval]]
    """With the last approval."""
    unreadable: list[tuple[Requirement, BadRecord]]
    not_checkable: list[Requirement]
    """Approved by Proof, or by typing the status."""


@fact
def approval_records(project: Project) -> Signoffs[ApprovalRecord]:
    return read_approvals(project.root, project.cache)


def approvers(project: Project, identifier: str) -> list[Approver]:
    """Each person's last approval, oldest first. A review record may hold one too."""
    record = reviews(project).records.get(identifier)
    made = [(record.approval, "", record_path(identifier))] if record and record.approval else []
    for path, own in approval_records(project).found.get(identifier, {}).items():
        made.append((Approval(own.decision, own.fingerprint), own.role, path))
    now = fingerprint_of(project, identifier) if made else ""
    everyone = [Approver(*entry, is_current=entry[0].fingerprint == now) for entry in made]
    people: list[Approver] = []
    for one in sorted(everyone, key=lambda x: (x.is_current, moment_of(x.approval.decision.at))):
        people = [*(x for x in people if not is_same_person(x.name, one.name)), one]
    return people


def approval_faults(project: Project, identifier: str) -> list[BadRecord]:
    in_review = filter(None, [reviews(project).fault_of(identifier)])
    return [*in_review, *approval_records(project).faults_of(identifier)]


# Implements: SW-REQ-134
def approvals(project: Project) -> Approvals:
    found = Approvals([], [], [], [])
    reviewed, signed = reviews(project), approval_records(project)
    if not (reviewed.records or reviewed.bad or signed.found or signed.bad):
        return Approvals([], [], [], [r for r in project.live if r.status == "approved"])
    # Another tool's item keeps its own status, so its record alone says that it was approved.
    for requirement in (r for r in project.live if r.status == "approved" or r.is_foreign):
        people, faults = (
            approvers(project, requirement.id),
            approval_faults(project, requirement.id),
        )
        found.unreadable.extend((requirement, fault) for fault in faults)
        if people and people[-1].is_current:
            found.current.append(requirement)
        elif people:
            found.stale.append((requirement, people[-1].approval))
        elif faults:
            continue
        elif (record := reviews(project).records.get(requirement.id)) and record.approved_text:
            cause = f"notes an approval, but {APPROVALS}/ holds none"
            found.unreadable.append((requirement, BadRecord(record_path(requirement.id), 1, cause)))
        elif requirement.status == "approved":
            found.not_checkable.append(requirement)
    return found


def changes_since_approval(project: Project, identifiers: Sequence[str]) -> dict[str, list[str]]:
    """By id, the lines of a diff from the text of its last stale approval, where git has that."""
    from proofaudit.project.changes.old_text import diffs_from_git, version_of

    last = {x: one for x in identifiers for one in approvers(project, x) if not one.is_current}
    suspects = [
        Suspect(
            x, (Cause(Part.TEXT, How.CHANGED, x, one.approval.fingerprint),), one.approval.decision
        )
        for x, one in last.items()
    ]
    diffs = diffs_from_git(project, suspects, {x: one.path for x, one in last.items()})
    return {suspect.id: diffs.get(version_of(suspect.causes[0]), []) for suspect in suspects}


@fact
def reviews_with_approvals(project: Project) -> Reviews:
    """Each record with the last approval of its requirement, wherever that is stored."""
    records = dict(reviews(project).records)
    for name in approval_records(project).found.keys() & project.requirements.keys():
        last = approvers(project, name)[-1].approval
        records[name] = replace(records.get(name, Record(name)), approval=last)
    return replace(reviews(project), records=records)
