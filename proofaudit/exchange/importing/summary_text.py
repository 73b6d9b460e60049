"""The account of an import, for a terminal."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from proofaudit.exchange.importing.summary import ImportSummary, ImportTally
from proofaudit.model.spelling import listing
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line

_MOST = 5
_FORMATS = {"reqif": "ReqIF", "csv": "CSV", "xlsx": "XLSX", "doorstop": "Doorstop"}


def summary_lines(summary: ImportSummary, *, dry_run: bool, verbose: bool) -> list[str]:
    return [plain_line(line) for line in _lines(summary, dry_run, None if verbose else _MOST)]


def _lines(summary: ImportSummary, dry_run: bool, most: int | None) -> Iterator[str]:
    count = len(summary.documents)
    documents = f", {count} documents" if count > 1 else ""
    yield f"Read {summary.source} ({_FORMATS[summary.format]}{documents})"
    used = [f"{name} → {to}" for name, to in summary.columns.items() if to != "attribute"]
    kept = [name for name, to in summary.columns.items() if to == "attribute"]
    for label, names in (("Fields", used), ("Kept as attributes", kept)):
        if names:
            yield f"  {label}: {listing(names, 12 if most else len(names))}"
    yield ""
    tallies = (("Items", summary.items), ("Links", summary.links))
    rows = [(name, str(x.read), str(x.written), str(len(x.skips))) for name, x in tallies]
    yield from columns([("", "Read", "Written", "Skipped"), *rows])
    inactive = f"{summary.inactive} inactive in the source, so retired"
    updated = [f"{name}: {', '.join(fields)}" for name, fields in summary.updated.items()]
    notes = defaultdict(list)
    for note in summary.notes:
        notes[note.kind].append(f"{note.place}: {note.message}" if note.place else note.message)
    for title, groups in (
        ("Skipped items", _by_reason(summary.items)),
        ("Skipped links", _by_reason(summary.links)),
        ("Updated", [updated]),
        ("Gone from the source, and kept here (`proof req retire` ends one)", [summary.gone]),
        ("Notes", [[inactive] if summary.inactive else [], *notes.values()]),
    ):
        if any(groups):
            yield from ("", f"{title}:")
        for lines in groups:
            yield from (f"  {line}" for line in lines[:most])
            if most and len(lines) > most:
                yield f"  … and {len(lines) - most} more; --verbose shows all"
    yield ""
    counts = f"{len(summary.created)} created, {len(summary.updated)} updated"
    yield f"{counts}, {summary.unchanged} unchanged." + (" Dry run: nothing was written." * dry_run)
    if summary.is_new_project and not dry_run:
        root = Path(summary.root)
        folder = root.relative_to(Path.cwd()) if root.is_relative_to(Path.cwd()) else root
        where = f" -C {shlex.quote(str(folder))}" if folder != Path() else ""
        yield f"Started a project. Next: proof audit{where}"


def _by_reason(tally: ImportTally) -> list[list[str]]:
    groups = defaultdict(list)
    for skip in tally.skips:
        kind = "repeats" if skip.reason.startswith("repeats") else skip.reason
        groups[kind].append(f"{skip.place}: {skip.what}: {skip.reason}")
    return list(groups.values())
