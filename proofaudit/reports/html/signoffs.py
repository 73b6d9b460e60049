"""Who approved each requirement, what it still lacks, and the verdicts on it."""

from typing import Any

from proofaudit.project.changes.approval_policy import lacking_approvals
from proofaudit.project.changes.approvals import approvers, changes_since_approval
from proofaudit.project.project import Project
from proofaudit.project.verifications import verifications
from proofaudit.reports.views.signoffs import ONLY_A_CLAIM, approvals_json, verification_json


# Implements: SW-REQ-828
def records(project: Project) -> dict[str, Any]:
    """By id. Empty values are left out."""
    identifiers = list(project.requirements)
    approvals = approvals_json(project, identifiers)
    stale = [x for x in identifiers if not all(one["current"] for one in approvals[x])]
    diffs = changes_since_approval(project, stale) if stale else {}
    rows = {}
    for name, item in project.requirements.items():
        values = {
            "approvals": approvals[name],
            "diff": diffs.get(name),
            "lacking": item.is_live and lacking_approvals(project, item, approvers(project, name)),
            "verdicts": list(map(verification_json, verifications(project).get(name, ()))),
        }
        if row := {key: value for key, value in values.items() if value}:
            rows[name] = row
    return {"of": rows, "caveat": ONLY_A_CLAIM}
