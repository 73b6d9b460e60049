"""The account of an import: what was read, beside what was written or left out."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from proofaudit.exchange.records.source import Note, Place


class Skipped(NamedTuple):
    what: str
    reason: str
    place: Place


@dataclass(slots=True)
class ImportTally:
    read: int = 0
    written: int = 0
    """In the project afterwards, whether or not a file had to change."""
    skips: list[Skipped] = field(default_factory=list)


@dataclass(slots=True)
class ImportSummary:
    source: str
    format: str
    root: str
    is_new_project: bool
    documents: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    items: ImportTally = field(default_factory=ImportTally)
    links: ImportTally = field(default_factory=ImportTally)
    inactive: int = 0
    created: list[str] = field(default_factory=list)
    updated: dict[str, list[str]] = field(default_factory=dict)
    """The fields that changed, by id."""
    gone: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    @property
    def unchanged(self) -> int:
        return self.items.written - len(self.created) - len(self.updated)

    def as_json(self, *, dry_run: bool) -> dict[str, Any]:
        counts = {"created": len(self.created), "updated": len(self.updated)}
        counts |= {"unchanged": self.unchanged, "inactive": self.inactive}
        return {
            "schema_version": 1,
            "source": self.source,
            "format": self.format,
            "project": self.root,
            "new_project": self.is_new_project,
            "dry_run": dry_run,
            "documents": self.documents,
            "columns": self.columns,
            "items": _tally(self.items, counts),
            "links": _tally(self.links, {}),
            "created": self.created,
            "updated": [{"id": name, "fields": fields} for name, fields in self.updated.items()],
            "gone": self.gone,
            "notes": [
                {"kind": x.kind, "message": x.message, **_place(x.place)} for x in self.notes
            ],
            "files": self.files,
        }


def _tally(tally: ImportTally, more: dict[str, int]) -> dict[str, Any]:
    reasons = [{"what": x.what, "reason": x.reason, **_place(x.place)} for x in tally.skips]
    counts = {"read": tally.read, "written": tally.written, "skipped": len(tally.skips)}
    return {**counts, **more, "left_out": reasons}


def _place(place: Place | None) -> dict[str, Any]:
    return {"path": place and place.path, "line": place and place.line}
