"""Each citation with its claim, and the lines that it cites, then and now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.result import CheckedCitation, Drift, FailedCitation, Span
from proofaudit.model.result import AuditResult, ReportedFinding
from proofaudit.model.spelling import shorten
from proofaudit.project.citations import citation_survey, citations, citations_once_fixed
from proofaudit.project.project import Project
from proofaudit.reports.html.claims import styled_runs
from proofaudit.reports.html.excerpts import Excerpts

_CHECK = "citations_current"
_LONGEST_CLAIM = 1000


class _Standing(NamedTuple):
    reference: Reference
    fixed: CheckedCitation
    """As it would be after `proof cite fix`."""
    failure: FailedCitation | None
    """What that command would not mend."""

    @property
    def move(self) -> Span | None:
        reference = self.reference
        return reference.corrected if reference.has_left or not reference.source else None


# Implements: SW-REQ-825
def cited(result: AuditResult, project: Project, sources: Excerpts) -> dict[str, Any]:
    """Those that are wrong come first, then those that only moved."""
    standings = sorted(_standings(project), key=lambda x: (not x.failure, not x.move))
    findings = defaultdict(list)
    for finding in (x for x in result.findings if x.check == _CHECK):
        for place in finding.locations:
            findings[place.path, place.line].append(finding)
    as_written = citations(project)
    return {
        "rows": [_row(x, findings[x.fixed.file, x.fixed.line], sources) for x in standings],
        "notes": [*as_written.notices, *map(str, as_written.unreadable)],
    }


def _standings(project: Project) -> Iterator[_Standing]:
    fixed = citations_once_fixed(project)
    failures = iter(fixed.failed_citations)
    for reference, checked in zip(
        citation_survey(project).references, fixed.citations, strict=True
    ):
        yield _Standing(reference, checked, next(failures) if checked.failure_type else None)


def _has_past(reference: Reference) -> bool:
    return reference.fate.drift in (Drift.MOVED, Drift.EDITED)


def _row(
    standing: _Standing, nearby: Sequence[ReportedFinding], sources: Excerpts
) -> dict[str, Any]:
    reference, failure, move = standing.reference, standing.failure, standing.move
    mention, drift = reference.mention, reference.fate.drift
    states = ["wrong"] * bool(failure) + ["moved"] * bool(move)
    states += [drift] * (drift is Drift.EDITED or not states)
    row = {
        "file": reference.document,
        "line": mention.line,
        "raw": mention.raw,
        "cites": str(mention.citation),
        "claim": styled_runs(shorten(mention.claim, _LONGEST_CLAIM)),
        "states": states,
        "reason": failure and failure.failure_reason,
        "findings": [x.fingerprint for x in nearby if _reports(x, standing)],
        **_excerpts(standing, sources),
    }
    return {key: value for key, value in row.items() if value}


def _reports(finding: ReportedFinding, standing: _Standing) -> bool:
    """One line of a document may cite several files, and each has a finding of its own."""
    if standing.move and finding.key == f"moved:{standing.move.path}":
        return True
    if not (failure := standing.failure):
        return False
    target = standing.fixed.resolved or failure.citation.source
    return f"{finding.key}:".startswith(f"{failure.failure_type}:{failure.file}->{target}:")


def _excerpts(standing: _Standing, sources: Excerpts) -> dict[str, Any]:
    """What the numbers name today and named then, where that is now, and what may be meant."""
    reference, fate = standing.reference, standing.reference.fate

    def lines(span: Span, commit: str = "") -> dict[str, Any]:
        start, end = span.start_line, span.end_line
        return sources.excerpt(span.path, start, end, context=int(start == end), commit=commit)

    start, end = reference.mention.start_line, reference.mention.end_line
    path = reference.target.path if isinstance(reference.target, CitedFile) else None
    named = Span(path, start, end or start) if path and start else None
    now = standing.move or (fate.now if _has_past(reference) else None)
    meant = [x for x in standing.fixed.candidates if x not in (named, now)]
    if named and now and (named.path, named.start_line) == (now.path, now.start_line):
        named = None
    return {
        "named": named and lines(named),
        "then": _has_past(reference) and fate.then and lines(fate.then, fate.commit),
        "now": now and lines(now),
        "meant": list(map(lines, meant[:2])),
    }
