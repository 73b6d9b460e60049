"""The words for an audit's outcome, the same in every format."""

from proofaudit.model.finding import Severity
from proofaudit.model.result import AuditResult, CheckResult, Status
from proofaudit.model.spelling import counted as counted


def mark(check: CheckResult) -> str:
    if check.status is Status.CRASHED or check.severity is Severity.ERROR:
        return "✗"
    return {Status.PASSED: "✓", Status.SKIPPED: "−"}.get(check.status, "⚠")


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
    return f"{result.verdict.upper()} at fail level {result.fail_level}: {', '.join(parts)}"
