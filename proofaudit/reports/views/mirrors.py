"""The ledger of a rewrite, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from proofaudit.model.spelling import counted, listing
from proofaudit.project.mirrors.agreement import Agreement, agreement_of
from proofaudit.project.mirrors.ledger import MirrorLedger
from proofaudit.project.mirrors.next_steps import next_ports
from proofaudit.project.mirrors.rows import (
    LedgerRow,
    PortProgress,
    PortState,
    progress_by_folder,
    progress_of,
)
from proofaudit.project.project import Project
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line

_NEXT_SHOWN = 5


def status_json(
    project: Project, ledgers: Sequence[MirrorLedger], states: Sequence[str] = ()
) -> dict[str, Any]:
    return {
        "schema_version": 1,
        "mirrors": [_mirror_json(project, ledger) for ledger in ledgers],
        "rows": [_row_json(x.mirror.name, row) for x in ledgers for row in _chosen(x, states)],
        "new_only": [
            {"mirror": x.mirror.name, "new": new.name, "kind": new.piece.kind, "line": new.line}
            for x in ledgers
            for new in x.new_only
        ],
    }


def status_text(project: Project, ledger: MirrorLedger, states: Sequence[str]) -> Iterator[str]:
    mirror, rows = ledger.mirror, _chosen(ledger, states)
    yield plain_line(f"{mirror.name}: {mirror.old} → {mirror.new}")
    table = [(row.state, _basis(row), row.old, _beside(row)) for row in rows]
    yield from ["", *columns([("State", "By", "Old", "New"), *table])] if rows else ()
    for row in (row for row in rows if row.diff):
        places = listing(str(x.location) for x in row.new) or "code that is gone too"
        what = "was removed or renamed" if row.kind == "removed" else "changed"
        yield from ("", plain_line(f"{row.old} {what} since its review. See {places}."))
        yield from (f"  {plain_line(line)}" for line in row.diff)
    if ledger.new_only and not states:
        yield from ("", "New code that mirrors nothing:")
        yield from (f"  {plain_line(x.name)}" for x in ledger.new_only)
    if (not states or PortState.UNPORTED in states) and (ready := next_ports(ledger)):
        yield from ("", "To port next:")
        for names, needed_by in ready[:_NEXT_SHOWN]:
            yield f"  {plain_line(listing(names))}" + f" (needed by {needed_by})" * bool(needed_by)
        yield from [f"  and {len(ready) - _NEXT_SHOWN} more"] * (len(ready) > _NEXT_SHOWN)
    progress = progress_of(ledger.rows)
    parts = (f"{progress.counts[x]} {x}" for x in PortState if progress.counts[x])
    yield ""
    if ledger.rows:
        total = counted(len(ledger.rows), "row")
        yield f"{progress.tally.percent:g}% of {total}: {', '.join(parts)}."
    if agreement := agreement_of(project, mirror):
        yield from map(plain_line, _on_cases(agreement))


def _chosen(ledger: MirrorLedger, states: Sequence[str]) -> list[LedgerRow]:
    return [row for row in ledger.rows if not states or row.state in states]


def _basis(row: LedgerRow) -> str:
    return (row.paired_by or "") + ", reviewed" * row.is_reviewed


def _beside(row: LedgerRow) -> str:
    if row.new:
        return ", ".join(x.name for x in row.new)
    if row.candidates:
        lead = "no marker on" if row.is_item else "might be"
        return f"({lead} {listing(row.candidates, most=3)})"
    return f"({row.decision.reason})" if row.decision and not row.decision.new else ""


def _on_cases(agreement: Agreement) -> Iterator[str]:
    yield from (f"{cause}." for cause in _case_faults(agreement))
    if agreement.total and not agreement.void:
        more = f", and {len(agreement.accepted)} differing on purpose" * bool(agreement.accepted)
        yield f"Cases: {agreement.agreeing} of {agreement.total} agreeing{more}."


def _case_faults(agreement: Agreement) -> list[str]:
    return [*map(str, agreement.faults), *(f"{x} {cause}" for x, cause in agreement.void.items())]


def _mirror_json(project: Project, ledger: MirrorLedger) -> dict[str, Any]:
    agreement, folders = agreement_of(project, ledger.mirror), progress_by_folder(ledger.rows)
    return {
        "name": ledger.mirror.name,
        "old": ledger.mirror.old,
        "new": ledger.mirror.new,
        "progress": _progress_json(progress_of(ledger.rows)),
        "folders": [{"folder": name, **_progress_json(x)} for name, x in folders.items()],
        "next": [step._asdict() for step in next_ports(ledger)],
        "cases": agreement
        and {
            "total": agreement.total,
            "agreeing": agreement.agreeing,
            "accepted": len(agreement.accepted),
            "differing": len(agreement.differing),
            "lacking": sum(map(len, agreement.lacking.values())),
            "faults": _case_faults(agreement),
        },
        "unexamined": [spot.message for spot in ledger.blind_spots()],
    }


def _progress_json(progress: PortProgress) -> dict[str, Any]:
    counts = {state.value: progress.counts[state] for state in PortState}
    return {"total": progress.counts.total(), **counts, "percent": progress.tally.percent}


def _row_json(mirror: str, row: LedgerRow) -> dict[str, Any]:
    made = row.decision
    return {
        "mirror": mirror,
        "old": row.old,
        "new": [x.name for x in row.new],
        "state": row.state,
        "kind": row.kind,
        "paired_by": row.paired_by,
        "reviewed": row.is_reviewed,
        "decision": made and {"by": made.by, "at": made.at, "reason": made.reason},
        "location": {"path": row.location.path, "line": row.location.line},
        "new_locations": [{"path": x.location.path, "line": x.location.line} for x in row.new],
        "candidates": row.candidates,
        "diff": "\n".join(row.diff) or None,
    }
