"""The rows of a ledger, and how far they have come."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from proofaudit.model.location import Location
from proofaudit.project.code.coverage import Tally
from proofaudit.project.mirrors.sides import PlacedPiece
from proofaudit.readers.mirrors.decisions import MirrorDecision, PairedBy


class PortState(StrEnum):
    UNPORTED = "unported"
    PORTED = "ported"
    DRIFTED = "drifted"
    DROPPED = "dropped"


class Counterpart(Struct, frozen=True):
    name: str
    """`path:symbol`, a path, or the id of a contract."""
    location: Location
    digest: str = ""


@dataclass(frozen=True, slots=True)
class LedgerRow:
    old: str
    """`path:symbol`, a path, or an id."""
    kind: str
    """`function`, `method`, `type`, `file`, `requirement`, `contract`, or `removed` for code that
    was reviewed and is gone."""
    location: Location
    state: PortState
    new: tuple[Counterpart, ...] = ()
    paired_by: PairedBy | None = None
    decision: MirrorDecision | None = None
    diff: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    """For an unported row: the several that it might be, or where an id's marker belongs."""
    lost: tuple[str, ...] = ()
    """The mirrors that its decision names, and that are gone."""
    placed: PlacedPiece | None = None
    moved_from: str = ""
    """The name under which it was decided, if its file has changed since."""

    @property
    def is_item(self) -> bool:
        return self.kind in ("requirement", "contract")

    @property
    def is_reviewed(self) -> bool:
        """Both sides stand as they did at its review."""
        held = self.decision.new if self.decision and self.decision.verdict == "ported" else None
        return self.state is PortState.PORTED and held == {x.name: x.digest for x in self.new}


class PortProgress(Struct, frozen=True):
    counts: Counter[PortState]

    @property
    def tally(self) -> Tally:
        """A drifted row is no gap: it was ported."""
        total = self.counts.total()
        return Tally(total - self.counts[PortState.UNPORTED], total)


def progress_of(rows: Iterable[LedgerRow]) -> PortProgress:
    return PortProgress(Counter(row.state for row in rows))


def progress_by_folder(rows: Iterable[LedgerRow]) -> dict[str, PortProgress]:
    folders = defaultdict(list)
    for row in rows:
        folder = posixpath.dirname(row.old.partition(":")[0]) or "."
        folders[f"({row.kind}s)" if row.is_item else folder].append(row)
    return {folder: progress_of(folders[folder]) for folder in sorted(folders)}
