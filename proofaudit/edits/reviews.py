"""Writes reviews into their records."""

from collections.abc import Iterable
from dataclasses import replace

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import Signature, sound
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.review import BadRecord, Decision, Record, Review
from proofaudit.project.changes.artifacts import contract_artifacts
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.staleness import interface_of, sha256_of
from proofaudit.project.changes.suspects import subject_of
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import require_repositories
from proofaudit.readers.stored.review_records import record_bytes, record_path


# Implements: SW-REQ-131
def review(
    project: Project,
    plan: Plan,
    identifiers: Iterable[str],
    signature: Signature,
    *,
    keep_current: bool = False,
    accept_breaks: bool = False,
) -> list[str]:
    """The ids that got a review. With `keep_current`, one that still holds is left as it is."""
    decision, done = decision_of(project, signature), []
    for identifier in dict.fromkeys(identifiers):
        requirement = open_requirement(project, identifier, "reviewed")
        record = _record(project, identifier)
        interface = interface_of(project, requirement)
        if interface and accept_breaks:
            interface = replace(interface, accepts_breaks=True)
        subject, files = subject_of(project, identifier), _files(project, requirement)
        new = Review(decision, subject, files, interface)
        if not (keep_current and _is_same(new, record.review)):
            plan.write(record_path(identifier), record_bytes(replace(record, review=new)))
            done.append(identifier)
    return done


def open_requirement(project: Project, identifier: str, verb: str) -> Requirement:
    requirement = sound(project, identifier)
    if not requirement.is_live:
        heir = project.live_replacement(identifier)
        hint = f"; its replacement is {heir}" if heir else ""
        raise ProofError(f"{identifier} is {requirement.status}, so it cannot be {verb}{hint}")
    return requirement


def refuse_unreadable(faults: Iterable[BadRecord]) -> None:
    """A record that cannot be read is never overwritten: it may hold a decision."""
    for fault in faults:
        raise ProofError(f"{fault}. {fault.remedy} Nothing was written.")


def _record(project: Project, identifier: str) -> Record:
    refuse_unreadable(filter(None, [reviews(project).fault_of(identifier)]))
    return reviews(project).records.get(identifier, Record(identifier))


def decision_of(project: Project, signature: Signature) -> Decision:
    # What is decided on may rest on a parent or an API in another repository.
    require_repositories(project)
    head = project.git.resolve("HEAD") if project.git else None
    return Decision(signature.by.strip(), signature.at, signature.reason.strip(), head)


def _files(project: Project, requirement: Requirement) -> dict[str, str]:
    """What cannot be read stays unreviewed, and the audit says so."""
    paths = contract_artifacts(project, requirement)
    return {path: digest for path in paths if (digest := sha256_of(project, path))}


def _is_same(new: Review, old: Review | None) -> bool:
    """Apart from who decided what."""
    if old is None:
        return False
    held = old.interface and replace(old.interface, accepts_breaks=False)
    return new == replace(old, decision=new.decision, interface=held)
