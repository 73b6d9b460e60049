"""An audit whose words depend on a commit alone, not on the day or on a clone's remotes."""

from dataclasses import replace
from datetime import date

from proofaudit.api import Project
from proofaudit.engine.audit import audit
from proofaudit.model.finding import Notice
from proofaudit.model.result import AuditResult, CheckResult
from proofaudit.project.waivers import as_of

_DELETIONS = "deletion_without_retirement"


# Implements: SW-REQ-858
def audit_as_of(
    project: Project, day: date, *, since: str | None = None, local_plugins: bool = False
) -> AuditResult:
    with as_of(day):
        result = audit(project, local_plugins=local_plugins, since=since, excuses_old=False)
    if since or project.config.audit_base:
        return result
    return replace(result, checks=tuple(map(_without_guessed_base, result.checks)))


def _without_guessed_base(check: CheckResult) -> CheckResult:
    """One clone has `origin/HEAD` and another has not. Findings stay; a pass claims the lesser."""
    if check.id != _DELETIONS or check.unfinished or check.findings:
        return check
    notice = Notice("Committed deletions may go unseen, as `audit.base` is not set.")
    return replace(check, summary="0 deleted in the working tree", notices=(notice,), examined=0)
