"""Records approvals, and verdicts of inspections, analyses and demonstrations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import Signature
from proofaudit.edits.reviews import decision_of, open_requirement, refuse_unreadable
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.people import is_same_person
from proofaudit.model.reviews.review import Approval, Decision, Record
from proofaudit.model.reviews.signoff import ApprovalRecord, VerificationMethod, VerificationRecord
from proofaudit.model.spelling import did_you_mean, fold, listing
from proofaudit.project.changes.approval_policy import (
    approval_demands,
    approval_policy_slips,
    demands_on,
    is_author,
    lacking_approvals,
)
from proofaudit.project.changes.approvals import Approver, approval_faults, approvers
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.suspects import fingerprint_of
from proofaudit.project.project import Project
from proofaudit.project.verifications import evidence_digest, named_methods, verification_records
from proofaudit.readers.stored.review_records import record_bytes, record_path
from proofaudit.readers.stored.signoffs import approval_path, signoff_bytes, verification_path


# Implements: SW-REQ-134
def approve(
    project: Project, plan: Plan, identifiers: Iterable[str], signature: Signature, role: str = ""
) -> dict[str, list[str]]:
    """What each requirement still needs, for those where something was written.

    What goes into shared files, the status and the text's fingerprint, is the same for every
    approver, so two branches merge.
    """
    _require_known_role(project, role)
    decision, done = decision_of(project, signature), {}
    for identifier in dict.fromkeys(identifiers):
        item = open_requirement(project, identifier, "approved")
        refuse_unreadable(approval_faults(project, identifier))
        if slips := approval_policy_slips(project, item):
            raise ProofError(
                f"it is unclear whose approval {identifier} needs: {slips[0]}. Correct it, or list "
                f"the field and its values under `fields` in {project.config.path}."
            )
        demands = demands_on(project, item)
        if any(x.not_author for x in demands) and is_author(project, item, decision.by):
            raise ProofError(f"{decision.by} is an author of {identifier}, and may not approve it")
        people = approvers(project, identifier)
        own = next((x for x in people if is_same_person(x.name, decision.by)), None)
        is_new = not (own and own.is_current and fold(role) in ("", fold(own.role)))
        if is_new:
            record = ApprovalRecord(**_stamp(project, item, decision), role=role)
            path = approval_path(identifier, decision.by)
            plan.write(path, signoff_bytes(record))
            added = Approver(Approval(decision, record.fingerprint), role, path, is_current=True)
            people = [*(x for x in people if x is not own), added]
            shared = reviews(project).records.get(identifier, Record(identifier))
            noted = replace(shared, approved_text=record.fingerprint)
            plan.write(record_path(identifier), record_bytes(noted))
        lacking = lacking_approvals(project, item, people)
        # Another tool's item keeps its own status, and gets only the record.
        is_due = not (lacking or item.is_foreign or item.status == "approved")
        if is_due:
            plan.yaml(item.path).set(("status",), "approved")
        if is_new or is_due:
            done[identifier] = lacking
    return done


def record_verdict(
    project: Project,
    plan: Plan,
    identifier: str,
    signature: Signature,
    *,
    method: VerificationMethod | None,
    passed: bool,
    evidence: Sequence[str],
) -> VerificationMethod:
    """With no `method`, the requirement must name exactly one that is not `test`."""
    item = open_requirement(project, identifier, "verified")
    refuse_unreadable(verification_records(project).faults_of(identifier))
    named = named_methods(project).get(identifier)
    recorded = (x.method for x in verification_records(project).found.get(identifier, {}).values())
    choices = [x for x in (named.methods if named else ()) if x is not VerificationMethod.TEST]
    if not method and len(choices) > 1:
        raise ProofError(f"{identifier} names {listing(choices)}; choose one with --method")
    method = method or next(iter(choices), VerificationMethod.INSPECTION)
    if method not in (*choices, *recorded):
        raise ProofError(
            f"{identifier} does not name {method} as a way to verify it. "
            f"At {item.at()}, add it to `verification_methods`."
        )
    record = VerificationRecord(
        **_stamp(project, item, decision_of(project, signature)),
        method=method,
        passed=passed,
        evidence={path: evidence_digest(project, path) for path in sorted(evidence)},
    )
    path = verification_path(identifier, method)
    if path in evidence:
        raise ProofError(f"{path} is the record itself, and cannot be its evidence")
    plan.write(path, signoff_bytes(record))
    return method


def _stamp(project: Project, item: Requirement, made: Decision) -> dict[str, Any]:
    signed = {"by": made.by, "at": made.at, "reason": made.reason, "commit": made.commit}
    return {"requirement": item.id, "fingerprint": fingerprint_of(project, item.id), **signed}


def _require_known_role(project: Project, role: str) -> None:
    known = sorted({name for demand in approval_demands(project) for name in demand.roles})
    if role and known and fold(role) not in map(fold, known):
        hint = did_you_mean(role, known) or f"; it has {listing(known)}"
        raise ProofError(f"`approvals` in {project.config.path} has no role {role}{hint}")
