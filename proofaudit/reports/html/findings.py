"""Findings as the page holds them."""

import shlex
from collections.abc import Sequence
from typing import Any

from proofaudit.model.result import AuditResult, ReportedFinding
from proofaudit.project.project import Project
from proofaudit.reports.html.excerpts import Excerpts
from proofaudit.reports.placed import set_aside, urgency
from proofaudit.reports.verdict import UNSEEN

PLACES_WITH_LINES = 4
MOST_COMPARED = 8


def finding_rows(result: AuditResult, project: Project, sources: Excerpts) -> list[dict[str, Any]]:
    """Most urgent first."""
    steps = {x: number for number, step in enumerate(result.steps, 1) for x in step.clears}
    # Another tool's file may hold many items.
    owners = {item.path: item.id for item in project.items.values() if not item.is_foreign}
    return [
        _row(finding, sources)
        | {"requirements": _about(finding, owners), "step": steps.get(finding.fingerprint)}
        for finding in sorted(result.findings, key=urgency)
    ]


def _about(finding: ReportedFinding, owners: dict[str, str]) -> Sequence[str]:
    """The items that it names, or else those in whose files it stands."""
    paths = dict.fromkeys(place.path for place in finding.locations)
    return finding.requirements or [owners[path] for path in paths if path in owners]


def _commands(finding: ReportedFinding) -> list[str]:
    """Of which any one clears it."""
    if not (remedy := finding.remedy):
        return []
    is_open = "--" not in remedy.command
    guard = ["--"] * (is_open and any(target.startswith("-") for target in remedy.targets))
    endings = remedy.choices or [(*guard, *remedy.targets)]
    return [shlex.join((*remedy.command, *ending)) for ending in endings]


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
        "commands": _commands(finding),
        "follows": finding.follows,
        "unseen": finding.blind_spot,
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
