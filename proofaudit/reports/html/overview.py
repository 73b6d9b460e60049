"""What the page opens on. It is plain HTML, so that it needs no script."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import shorten
from proofaudit.reports.placed import urgency
from proofaudit.reports.verdict import counted, mark, totals_line, verdict_line

_FINDINGS_IN_A_STEP = 3
_FIXES_IN_A_STEP = 2


@dataclass(frozen=True, slots=True)
class CheckAdvice:
    check: CheckResult
    findings: list[ReportedFinding]
    more: int
    fixes: list[str]
    """Those that mend the most findings."""


def overview(result: AuditResult) -> dict[str, Any]:
    stages = [(s, [check for check in result.checks if check.stage is s]) for s in Stage]
    return {
        "result": result,
        "totals_line": totals_line(result),
        "verdict_line": verdict_line(result),
        "steps": _steps(result),
        "stages": [(stage.heading.title(), checks) for stage, checks in stages if checks],
        "counted": counted,
        "mark": mark,
        "shorten": shorten,
    }


def _steps(result: AuditResult) -> list[CheckAdvice]:
    """Checks that kept the audit from finishing, then the rest, worst first."""
    steps = [
        CheckAdvice(check, [], 0, [])
        for check in result.checks
        if check.status is Status.CRASHED or (check.unfinished and check.id in result.named)
    ]
    failed = (check for check in result.checks if check.status is Status.FAILED)
    for check in sorted(failed, key=lambda check: min(map(urgency, check.findings))):
        findings = sorted((finding for finding in check.findings if finding.counts), key=urgency)
        shown = findings[:_FINDINGS_IN_A_STEP]
        fixes = Counter(finding.fix for finding in findings if finding.fix)
        commonest = [fix for fix, _ in fixes.most_common(_FIXES_IN_A_STEP)]
        steps.append(CheckAdvice(check, shown, len(findings) - len(shown), commonest))
    return steps
