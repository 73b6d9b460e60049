"""Writes reviews and approvals into their records."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import Signature, change_status, editable
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.review import Approval, Decision, Record, Review
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.suspects import fingerprint_of, subject_of
from proofaudit.project.contracts.artifacts import contract_artifacts
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.readers.io.text import is_inside, read_bytes
from proofaudit.readers.stored.review_records import record_bytes, record_path


# Implements: SW-REQ-131
def review(
    project: Project,
    plan: Plan,
    identifiers: Iterable[str],
    signature: Signature,
    *,
    keep_current: bool = False,
) -> list[str]:
    """The ids that got a review. With `keep_current`, one that still holds is left as it is."""
    decision, done = _decision(project, signature), []
    for identifier in dict.fromkeys(identifiers):
        requirement = _open(project, identifier, "reviewed")
        record = _record(project, identifier)
        new = Review(decision, subject_of(project, identifier), _files(project, requirement))
        if not (
            keep_current and record.review and new == replace(record.review, decision=decision)
        ):
            plan.write(record_path(identifier), record_bytes(replace(record, review=new)))
            done.append(identifier)
    return done


# Implements: SW-REQ-134
def approve(
    project: Project, plan: Plan, identifiers: Iterable[str], signature: Signature
) -> list[str]:
    """The ids that got an approval: all but those whose approval still holds."""
    decision, done = _decision(project, signature), []
    for identifier in dict.fromkeys(identifiers):
        requirement = _open(project, identifier, "approved")
        record, now = _record(project, identifier), fingerprint_of(project, identifier)
        if (
            requirement.status == "approved"
            and record.approval
            and record.approval.fingerprint == now
        ):
            continue
        change_status(plan.yaml(requirement.path), requirement.status, "approved", signature)
        approved = replace(record, approval=Approval(decision, now))
        plan.write(record_path(identifier), record_bytes(approved))
        done.append(identifier)
    return done


def _open(project: Project, identifier: str, verb: str) -> Requirement:
    requirement = editable(project, identifier)
    if not requirement.is_live:
        heir = project.live_replacement(identifier)
        hint = f"; its replacement is {heir}" if heir else ""
        raise ProofError(f"{identifier} is {requirement.status}, so it cannot be {verb}{hint}")
    return requirement


def _record(project: Project, identifier: str) -> Record:
    """A record that cannot be read is never overwritten: it may hold an approval."""
    if fault := reviews(project).fault_of(identifier):
        raise ProofError(f"{fault}. {fault.remedy} Nothing was written.")
    return reviews(project).records.get(identifier, Record(identifier))


def _decision(project: Project, signature: Signature) -> Decision:
    head = project.git.resolve("HEAD") if project.git else None
    return Decision(signature.by.strip(), signature.at, signature.reason.strip(), head)


def _files(project: Project, requirement: Requirement) -> dict[str, str]:
    known = _hashes(project)
    paths = contract_artifacts(project, requirement)
    for path in (path for path in paths if path not in known):
        try:
            if is_inside(project.root, path):
                content = read_bytes(project.root, path, MAX_TEXT_BYTES)
                known[path] = hashlib.sha256(content).hexdigest()
        except InputError:
            continue  # What cannot be read stays unreviewed, and the audit says so.
    return {path: known[path] for path in paths if path in known}


@fact
def _hashes(project: Project) -> dict[str, str]:
    return {}
