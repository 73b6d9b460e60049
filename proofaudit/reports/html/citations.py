"""Each citation with its claim and the lines that it cites."""

from typing import Any

from proofaudit.citations.result import CheckedCitation, FailedCitation
from proofaudit.model.spelling import shorten
from proofaudit.project.citations import citations
from proofaudit.project.project import Project
from proofaudit.reports.html.excerpts import Excerpts

_LONGEST_CLAIM = 1000


def cited(project: Project, sources: Excerpts) -> dict[str, Any]:
    """Those that failed come first."""
    result = citations(project)
    failures = {(f.file, f.line, f.citation): f for f in result.failed_citations}
    ordered = sorted(result.citations, key=lambda x: (not x.failure_type, bool(x.moved_to)))
    return {
        "rows": [_row(x, failures.get((x.file, x.line, x.citation)), sources) for x in ordered],
        "notes": [*result.notices, *map(str, result.unreadable)],
    }


def _row(
    checked: CheckedCitation, failure: FailedCitation | None, sources: Excerpts
) -> dict[str, Any]:
    citation, moved = checked.citation, checked.moved_to
    row: dict[str, Any] = {
        "file": checked.file,
        "line": checked.line,
        "raw": checked.raw,
        "cites": str(citation),
        "claim": shorten(checked.claim_text, _LONGEST_CLAIM),
        "state": "moved" if moved else "failed" if checked.failure_type else checked.drift,
    }
    if failure:
        row["reason"] = failure.failure_reason
    if checked.resolved and (start := citation.start_line):
        end = citation.end_line or start
        row["excerpt"] = sources.excerpt(checked.resolved, start, end, context=int(start == end))
    if moved:
        start, end = moved.start_line, moved.end_line
        row["moved"] = sources.excerpt(moved.path, start, end, context=int(start == end))
    return row
