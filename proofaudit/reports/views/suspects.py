"""`proof trace suspect`, as text and JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from proofaudit.model.reviews.review import Cause, How, Suspect, Target
from proofaudit.model.spelling import counted, listing
from proofaudit.project.changes.impact import Downstream, downstream_of_each
from proofaudit.project.changes.old_text import Diffs, Version, version_of
from proofaudit.project.changes.staleness import StaleContract, stale_contracts
from proofaudit.project.changes.suspects import Standing
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import plain_line, styled
from proofaudit.reports.views.impact import downstream_json, downstream_lines

_SHORT_DIFF = 20
_SHORT_CAUSES = 10
_STYLES = {"-": "red", "+": "green", "@": "cyan"}


@dataclass(frozen=True, slots=True)
class SuspectReport:
    project: Project
    standing: Standing
    diffs: Diffs
    since: str | None = None
    commit: str | None = None

    def entries(self) -> Iterator[tuple[Suspect, Downstream]]:
        suspects = self.standing.suspects
        below = downstream_of_each(self.project, [suspect.id for suspect in suspects])
        return zip(suspects, below, strict=True)

    def stale(self) -> list[StaleContract]:
        """Staleness is known from records alone, so there is none against a revision."""
        found = [] if self.since else stale_contracts(self.project)
        return [contract for contract in found if not contract.line_ends_only]

    def diff_of(self, cause: Cause) -> list[str] | None:
        return self.diffs.get(version_of(cause)) if cause.how is How.CHANGED else None


def diff_lines(diff: Iterable[str], indent: str, color: bool) -> Iterator[str]:
    for line in diff:
        style = _STYLES.get(line[:1])
        text = plain_line(indent + line).rstrip()
        yield styled(text, style, color) if style else text


def suspects_text(report: SuspectReport, *, verbose: bool, color: bool) -> str:
    lines: list[str] = []
    shown: dict[Version, str] = {}
    for suspect, below in report.entries():
        made, place = suspect.reviewed, report.project.requirements[suspect.id].at()
        lines.append(styled(plain_line(suspect.id), "bold", color) + plain_line(f"  {place}"))
        if made:
            lines.append(plain_line(f"  reviewed by {made.by} on {made.at[:10]}: {made.reason}"))
        causes = suspect.causes if verbose else suspect.causes[:_SHORT_CAUSES]
        for cause in causes:
            diff = report.diff_of(cause)
            note = " (git does not have the old text)" * (diff is None and cause.how is How.CHANGED)
            is_long = diff is not None and (len(diff) > 5 or sum(map(len, diff)) > 300)
            if is_long and (first := shown.setdefault(version_of(cause), suspect.id)) != suspect.id:
                diff, note = None, f" (as shown under {first})"
            lines.append(plain_line(f"  {cause}{note}"))
            part = (diff or []) if verbose else (diff or [])[:_SHORT_DIFF]
            lines += diff_lines(part, "    ", color)
            lines += _rest(len(diff or ()) - len(part), "    ", "line")
        lines += _rest(len(suspect.causes) - len(causes), "  ", "change")
        lines += (plain_line(f"  downstream {x}") for x in downstream_lines(below, verbose))
        lines.append("")
    stale = report.stale()
    for contract in stale:
        place = report.project.requirements[contract.id].at()
        lines.append(styled(plain_line(contract.id), "bold", color) + plain_line(f"  {place}"))
        paths = listing(contract.paths, len(contract.paths) if verbose else _SHORT_CAUSES)
        lines += (plain_line(f"  stale contract: {paths} changed since its review"), "")
    return "\n".join([*lines, *map(plain_line, _closing(report, len(stale)))])


def suspects_json(report: SuspectReport) -> dict[str, Any]:
    suspects = [
        {
            "id": suspect.id,
            "path": report.project.requirements[suspect.id].path,
            "reviewed": made and {"by": made.by, "at": made.at, "reason": made.reason},
            "causes": [_cause_json(cause, report.diff_of(cause)) for cause in suspect.causes],
            "downstream": {**downstream_json(below), "complete": below.is_complete},
        }
        for suspect, below in report.entries()
        for made in [suspect.reviewed]
    ]
    return {
        "schema_version": 1,
        "since": report.since and {"revision": report.since, "commit": report.commit},
        "suspects": suspects,
        "stale_contracts": [{"id": x.id, "paths": x.paths} for x in report.stale()],
        "current": len(report.standing.current),
        "unreviewed": report.standing.unreviewed,
    }


def _cause_json(cause: Cause, diff: list[str] | None) -> dict[str, Any]:
    return {
        "part": cause.part,
        "change": cause.how,
        "about": str(cause.about),
        "role": cause.about.role if isinstance(cause.about, Target) else None,
        "message": str(cause),
        "diff": None if diff is None else "\n".join(diff),
    }


def _rest(count: int, indent: str, what: str) -> list[str]:
    return [f"{indent}{count} more {what}; --verbose shows all"] if count else []


def _closing(report: SuspectReport, stale: int) -> Iterator[str]:
    found = report.standing
    since = f" since {report.since}" if report.since else ""
    yield f"{len(found.suspects)} suspect{since}, {len(found.current)} current."
    if found.unreviewed:
        what = "new" if report.since else "never reviewed"
        yield f"{len(found.unreviewed)} {what}: {listing(found.unreviewed)}"
    if stale:
        contracts = counted(stale, "stale contract")
        yield f"{contracts}, which `proof trace review --suspect` takes in as well."
    if found.suspects or stale:
        yield "When each holds again: proof trace review ID"
