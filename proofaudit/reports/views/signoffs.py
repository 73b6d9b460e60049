"""The approvals and verdicts of a requirement, as JSON values and as lines for people."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from proofaudit.model.reviews.signoff import Verification
from proofaudit.model.spelling import listing, one_line
from proofaudit.project.changes.approval_policy import lacking_approvals
from proofaudit.project.changes.approvals import approvers, changes_since_approval
from proofaudit.project.project import Project
from proofaudit.project.verifications import verifications
from proofaudit.readers.git.provenance import commit_signatures

ONLY_A_CLAIM = "A name is a claim, not a signature; only a signed commit vouches for it."


def approvals_json(project: Project, identifiers: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
    """`signature` is git's word on the commit that holds the record; None if there is none."""
    people = {identifier: approvers(project, identifier) for identifier in identifiers}
    files = {x.path: (project.root / x.path).read_bytes() for own in people.values() for x in own}
    signatures = commit_signatures(project.git, files) if project.git else {}
    return {
        identifier: [
            {
                **asdict(x.approval.decision),
                "role": x.role,
                "current": x.is_current,
                "path": x.path,
                "signature": str(signatures[x.path]) if x.path in signatures else None,
            }
            for x in own
        ]
        for identifier, own in people.items()
    }


def verification_json(entry: Verification) -> dict[str, Any]:
    record = entry.record
    signed = {**asdict(record.decision), "evidence": list(record.evidence)} if record else {}
    return {"method": entry.method, "state": entry.state, "changes": entry.changes, **signed}


def signoffs_json(project: Project, identifier: str) -> dict[str, Any]:
    if identifier not in project.requirements:
        return {"approvals": [], "approvals_lacking": [], "verifications": []}
    item, people = project.requirements[identifier], approvers(project, identifier)
    return {
        "approvals": approvals_json(project, [identifier])[identifier],
        "approvals_lacking": lacking_approvals(project, item, people) if item.is_live else [],
        "verifications": list(map(verification_json, verifications(project).get(identifier, ()))),
    }


def signoff_lines(project: Project, identifier: str) -> Iterator[str]:
    found = signoffs_json(project, identifier)
    if found["approvals"] or found["approvals_lacking"]:
        yield "Approvals:"
    for x in found["approvals"]:
        who = one_line(x["by"] + (f" as {x['role']}" if x["role"] else ""))
        state = "current" if x["current"] else "stale"
        yield f"  {state}: {who}, on {x['at'][:10]}: {one_line(x['reason'])}"
        yield f"    {x['signature'] or 'not committed'}"
    if found["approvals"]:
        if diff := changes_since_approval(project, [identifier]).get(identifier):
            yield from ("  Changed since:", *(f"    {line}" for line in diff))
        yield f"  {ONLY_A_CLAIM}"
    if found["approvals_lacking"]:
        yield f"  It still needs {' and '.join(found['approvals_lacking'])}."
    if found["verifications"]:
        yield "Verification:"
    for x in found["verifications"]:
        signed = f", by {x['by']} on {x['at'][:10]}: {x['reason']}" if "by" in x else ""
        yield "  " + one_line(f"{x['method']} {x['state']}{signed}")
        if signed:
            yield "    " + "; ".join([f"evidence: {listing(x['evidence'])}", *x["changes"]])
