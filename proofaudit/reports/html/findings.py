"""Findings as the page holds them."""

from typing import Any

from proofaudit.model.result import AuditResult, ReportedFinding
from proofaudit.reports.html.excerpts import Excerpts
from proofaudit.reports.placed import set_aside, urgency
from proofaudit.reports.verdict import UNSEEN

PLACES_WITH_LINES = 4
MOST_COMPARED = 8


def finding_rows(result: AuditResult, sources: Excerpts) -> list[dict[str, Any]]:
    """Most urgent first."""
    return [_row(finding, sources) for finding in sorted(result.findings, key=urgency)]


def _row(finding: ReportedFinding, sources: Excerpts) -> dict[str, Any]:
    shown = finding.locations[:PLACES_WITH_LINES]
    row: dict[str, Any] = {
        "id": finding.fingerprint,
        "check": finding.check,
        "severity": finding.severity,
        "state": finding.severity if finding.counts else "waived" if finding.waiver else "known",
        "aside": set_aside(finding),
        "message": f"{UNSEEN.capitalize()}: " * finding.leaves_incomplete + finding.message,
        "fix": finding.fix,
        "requirements": finding.requirements,
        "details": finding.details,
        "places": list(map(str, finding.locations)),
        "excerpts": [sources.excerpt(x.path, x.line, x.line, context=2) for x in shown],
    }
    if table := finding.comparison:
        row["comparison"] = {
            "members": table.header[1:],
            "rows": [cells[: 1 + MOST_COMPARED] for cells in table.rows],
            "shown": min(len(table.header) - 1, MOST_COMPARED),
        }
    return row
