"""Changes to APIs as a table, as JSON, and as Markdown for a pull request."""

from collections import Counter
from typing import Any

from proofaudit.model.contracts.api_change import Compatibility
from proofaudit.model.spelling import counted, listing
from proofaudit.project.changes.api_changes import ApiChanges, OperationChange
from proofaudit.project.changes.consumers import Consumer
from proofaudit.project.project import Project
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping import markdown_text as md
from proofaudit.reports.escaping.plain_text import plain_line
from proofaudit.reports.views.places import place_json

# GitHub takes 65,536 characters in a comment.
_MAX_TABLE_CHARACTERS = 50_000
_HEADER = ("Verdict", "Component", "Operation", "Change", "Consumers")


def changes_json(project: Project, found: ApiChanges, revision: str | None) -> dict[str, Any]:
    def consumer(x: Consumer) -> dict[str, Any]:
        return {
            "contract": x.contract or None,
            "component": x.caller,
            "verdict": x.verdict,
            "accepted": x.accepted or None,
            "owner": x.owner or None,
            "sites": [place_json(project, site) for site in x.sites],
            "witnesses": x.witnesses,
        }

    return {
        "schema_version": 1,
        "base": revision,
        "commit": found.commit,
        "operations_compared": len(found.compared),
        "changes": [
            {
                "component": x.component,
                "operation": str(x.operation),
                "rule": x.change.rule,
                "verdict": x.verdict,
                "where": x.change.where,
                "what": x.change.what,
                "location": x.place and place_json(project, x.place),
                "consumers": list(map(consumer, x.consumers)),
                "contracts_in_doubt": x.in_doubt,
            }
            for x in found.changes
        ],
        "unexamined": unexamined(found),
    }


def changes_text(found: ApiChanges, revision: str | None) -> str:
    rows = [tuple(word.upper() for word in _HEADER), *map(_row, found.changes)]
    table = [*columns(rows), ""] if found.changes else []
    details = [*map(plain_line, affected), ""] if (affected := _affected(found)) else []
    return "\n".join([*table, *details, _total(found, revision)])


def changes_markdown(found: ApiChanges, revision: str | None) -> str:
    rows, size = [], 0
    for verdict, component, operation, change, consumers in map(_row, found.changes):
        word = f"**{verdict}**" if verdict == Compatibility.BREAKING else verdict
        cells = (md.cell(component), md.code(operation, in_cell=True), md.cell(change))
        row = (word, *cells, md.cell(consumers))
        if (size := size + sum(map(len, row)) + 20) > _MAX_TABLE_CHARACTERS:
            break
        rows.append(row)
    parts = ["## API changes", md.prose(_total(found, revision))]
    parts += [md.table(_HEADER, rows)] if rows else []
    if left := len(found.changes) - len(rows):
        parts.append(f"{counted(left, 'more change')} did not fit; `--format json` has all.")
    for title, lines in (("Affected", _affected(found)), ("Not compared", unexamined(found))):
        if lines:
            parts += [f"### {title}", "\n".join(f"- {md.prose(line)}" for line in lines)]
    return "\n\n".join(parts)


def unexamined(found: ApiChanges) -> list[str]:
    no_base = f"no review holds an earlier version for {listing(found.without_base)}"
    return [*found.unreadable, *found.unseen, *([no_base] if found.without_base else [])]


def _row(change: OperationChange) -> tuple[str, str, str, str, str]:
    names = [f"{x}, accepted" if _is_excused(x) else str(x) for x in change.consumers]
    names += [f"perhaps {identifier}" for identifier in change.in_doubt]
    consumers = "; ".join(names) or "none known"
    return change.verdict, change.component, str(change.operation), str(change.change), consumers


def _is_excused(consumer: Consumer) -> bool:
    return bool(consumer.accepted) and consumer.verdict is not Compatibility.COMPATIBLE


def _affected(found: ApiChanges) -> list[str]:
    """Those of whom more is known than the table says."""
    consumers = (x for change in found.changes for x in change.consumers)
    hit = (x for x in consumers if x.verdict is not Compatibility.COMPATIBLE)
    return sorted({x.in_full for x in hit if x.in_full != str(x)})


def _total(found: ApiChanges, revision: str | None) -> str:
    counts = Counter(change.verdict for change in found.changes)
    kinds = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Compatibility)
    since = revision or "the last reviews"
    compared = counted(len(found.compared), "operation")
    return plain_line(
        f"{counted(len(found.changes), 'change')} since {since}, with {compared} compared: {kinds}"
    )
