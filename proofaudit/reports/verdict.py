"""The words for an audit's outcome, the same in every format."""

from collections.abc import Sequence

from proofaudit.model.advice import NextStep
from proofaudit.model.finding import Severity
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import counted as counted

UNSEEN = "could not look"
LOOSENS = "This change loosens the gate"


def mark(check: CheckResult) -> str:
    if check.status is Status.CRASHED or check.severity is Severity.ERROR:
        return "✗"
    return {Status.PASSED: "✓", Status.SKIPPED: "−"}.get(check.status, "⚠")


def outcome(check: CheckResult) -> str:
    """`passed`, `skipped`, `crashed`, `incomplete`, or the severity that it failed with."""
    found = [f for f in check.findings if f.counts and f.severity is check.severity]
    if check.status is not Status.FAILED:
        return check.status.value
    return "incomplete" if all(f.leaves_incomplete for f in found) else str(check.severity)


def label(finding: ReportedFinding) -> str:
    """The word before a finding's message."""
    return UNSEEN if finding.leaves_incomplete else finding.severity.value


def first_steps(steps: Sequence[NextStep], result: AuditResult, most: int = 3) -> list[NextStep]:
    """The first few. If none of those bears on the verdict, the last gives way to one that does."""
    first = list(steps[:most])
    failing = [step for step in steps if step.severity.rank >= result.fail_level.rank]
    if failing and failing[0] not in first:
        first[-1] = failing[0]
    return first


def totals_line(result: AuditResult) -> str:
    """Scripts look for `N error` and `N warning` in it."""
    totals = result.totals
    parts = [counted(totals["error"], "error"), counted(totals["warning"], "warning")]
    parts.append(f"{totals['info']} info")
    line = ", ".join(parts)
    if base := result.baseline:
        line += f" new since {base.revision}; {totals['known']} known, {base.fixed} fixed"
    return line + (f", {totals['waived']} waived" if totals["waived"] else "")


def verdict_line(result: AuditResult) -> str:
    ran = sum(not check.unfinished for check in result.checks)
    parts = [f"{counted(ran, 'check')} ran on {counted(result.requirements, 'requirement')}"]
    parts += [f"{n} {what}" for what in ("skipped", "crashed") if (n := result.totals[what])]
    if unseen := len({finding.message for finding in result.blind_spots}):
        parts.append(counted(unseen, "blind spot"))
    parts += [f"nothing ran in the {stage} stage" for stage in result.unchecked_stages]
    if result.loosened:
        parts.append(f"the change loosens {counted(len(result.loosened), 'thing')}")
    return f"{result.verdict.upper()} at fail level {result.fail_level}: {', '.join(parts)}"
