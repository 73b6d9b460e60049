"""What became of each function, type, requirement and contract of a mirror's old side."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from proofaudit.model.finding import BlindSpot
from proofaudit.model.location import Location
from proofaudit.model.mirror import Mirror
from proofaudit.project.mirrors.drift import drift_of
from proofaudit.project.mirrors.items import item_rows
from proofaudit.project.mirrors.markers import marked_pairs, whole_file
from proofaudit.project.mirrors.pairing import NamePairing
from proofaudit.project.mirrors.records import records_of
from proofaudit.project.mirrors.rows import Counterpart, LedgerRow, PortState
from proofaudit.project.mirrors.sides import PlacedPiece, side_of
from proofaudit.project.project import Project, fact
from proofaudit.readers.mirrors.decisions import MirrorDecision, PairedBy, decision_path


class MirrorLedger:
    """A pair comes from `--mirror`, or else a marker, or else its review, or else its name."""

    # Implements: SW-REQ-770
    def __init__(self, project: Project, mirror: Mirror) -> None:
        self.mirror = mirror
        self.old, self.new = side_of(project, mirror.old), side_of(project, mirror.new)
        self.records = records_of(project, mirror, "rows")
        self._marked = marked_pairs(project, mirror)
        self.broken_markers = self._marked.broken
        """Each with its place, its target and the cause."""
        pieces = [x for x in self.old.pieces if not x.is_value]
        self._decided, gone = self._find_subjects(pieces)
        declared = dict(self._marked.pairs)
        for placed, subject in self._decided.items():
            decision = self.records.decisions[subject]
            if decision.paired_by == "decision" or decision.verdict != "ported":
                declared[placed] = declared.get(placed, []) * (decision.verdict == "unported")
                declared[placed] += self._still_there(decision)
        self._named = NamePairing(self.old.pieces, self.new.pieces, declared, self._marked.files)

        code = [*map(self._row, pieces), *map(self._removed_row, gone)]
        items = item_rows(project, self.old, self.new, code, self.records.decisions)
        self.rows = [*code, *items]
        paired = {x.name for row in code for x in row.new}
        self.new_only = [x for x in self.new.pieces if not x.is_value and x.name not in paired]

    def blind_spots(self) -> Iterator[BlindSpot]:
        """What the rows may lack."""
        name = self.mirror.name
        for error in self.records.faults:
            fix = "Correct the file, or delete it and decide again."
            yield BlindSpot(
                str(error), (), (Location(error.path, error.line or 1),), fix, error.path
            )
        for side in (self.old, self.new):
            for error in side.unreadable:
                place = side.locate(error.path, error.line or 1)
                fix = "Make the file readable, or add it to `lint.exclude`."
                yield BlindSpot(f"{name}: {error}", (), (place,), fix, f"{name}:{error.path}")
        if not self.rows and not self.records.decisions:
            yield BlindSpot(
                f"{name}: no function or type was found in {self.old.title}",
                fix="Check the component's `paths`, and that git does not ignore them.",
                key=f"{name}:empty",
            )
        for path, file in self.old.files.items():
            if file.damaged_at:
                yield BlindSpot(
                    f"{name}: a syntax error in {path} may hide functions",
                    locations=(self.old.locate(path, file.damaged_at),),
                    fix="Compare its rows with the file, and waive this if none is missing.",
                    key=f"{name}:{path}:syntax",
                    required=False,
                )

    # Implements: SW-REQ-779
    def loose_changes(self) -> dict[str, list[LedgerRow]]:
        """Old files whose code outside any row is not as any review saw it, with their reviews."""
        reviewed: defaultdict[str, list[LedgerRow]] = defaultdict(list)
        settled = set()
        for row in self.rows:
            if row.placed and row.decision and row.decision.loose_digest and not row.moved_from:
                path = row.placed.path
                reviewed[path] += [row] * bool(row.new)
                if row.decision.loose_digest == self.old.files[path].loose_digest:
                    settled.add(path)
        return {path: rows for path, rows in reviewed.items() if rows and path not in settled}

    def counterpart(self, placed: PlacedPiece) -> Counterpart:
        place = self.new.locate(placed.path, placed.line)
        return Counterpart(placed.name, place, placed.piece.digest)

    def _find_subjects(self, pieces: list[PlacedPiece]) -> tuple[dict[PlacedPiece, str], list[str]]:
        """The name under which each piece was decided, and the reviewed names that are gone."""
        decisions = {x: held for x, held in self.records.decisions.items() if held.old}
        found = {x: x.name for x in pieces if x.name in decisions}
        undecided = defaultdict(list)
        for placed in pieces:
            if placed not in found:
                undecided[placed.symbol, placed.piece.digest].append(placed)
        unread, gone = {error.path for error in self.old.unreadable}, []
        for subject, decision in decisions.items():
            path, _, symbol = subject.partition(":")
            is_there = subject in self.old.by_name and not self.old.by_name[subject].is_value
            if is_there or path in unread or not decision.old:
                continue
            if len(moved := undecided.pop((symbol, decision.old.digest), [])) == 1:
                found[moved[0]] = subject
            elif decision.verdict == "ported":
                gone.append(subject)
        return found, gone

    def _still_there(self, decision: MirrorDecision) -> list[PlacedPiece]:
        found = (
            whole_file(self.new, name) if name in self.new.files else self.new.by_name.get(name)
            for name in decision.new
        )
        return list(filter(None, found))

    def _row(self, placed: PlacedPiece) -> LedgerRow:
        subject = self._decided.get(placed, "")
        decision = self.records.decisions.get(subject)
        row = LedgerRow(
            placed.name,
            placed.piece.kind,
            self.old.locate(placed.path, placed.line),
            PortState.UNPORTED,
            decision=decision,
            placed=placed,
            moved_from="" if subject == placed.name else subject,
        )
        if decision and decision.verdict == "dropped":
            return replace(row, state=PortState.DROPPED)
        mirrors, paired_by = self._mirrors(placed, decision)
        if decision and (not mirrors or paired_by == "decision"):
            there = {x.name for x in mirrors}
            row = replace(row, lost=tuple(name for name in decision.new if name not in there))
        if not mirrors:
            candidates = self._named.candidates.get(placed, ())
            return replace(row, candidates=tuple(x.name for x in candidates))
        is_reviewed = decision and decision.verdict == "ported"
        diff = drift_of(self.old, placed, decision) if decision and is_reviewed else ()
        state = PortState.DRIFTED if diff else PortState.PORTED
        new = tuple(map(self.counterpart, mirrors))
        return replace(row, state=state, new=new, paired_by=paired_by, diff=diff)

    def _mirrors(
        self, placed: PlacedPiece, decision: MirrorDecision | None
    ) -> tuple[list[PlacedPiece], PairedBy]:
        recorded = self._still_there(decision) if decision else []
        if recorded and decision and decision.paired_by == "decision":
            return recorded, "decision"
        if marked := self._marked.pairs.get(placed):
            return marked, "marker"
        named = self._named.pairs.get(placed, [])
        return (recorded, "decision") if recorded and recorded != named else (named, "name")

    def _removed_row(self, subject: str) -> LedgerRow:
        """Whatever made the old code go may apply to its mirror too."""
        decision = self.records.decisions[subject]
        return LedgerRow(
            subject,
            "removed",
            Location(decision_path(self.mirror.name, "rows", subject), 1),
            PortState.DRIFTED,
            tuple(map(self.counterpart, self._still_there(decision))),
            "decision",
            decision,
            (f"@@ {subject}", *(f"-{x}" for x in (decision.old.lines if decision.old else ()))),
        )


def ledger_of(project: Project, mirror: Mirror) -> MirrorLedger:
    known = _ledgers(project)
    if mirror.name not in known:
        known[mirror.name] = MirrorLedger(project, mirror)
    return known[mirror.name]


def ledgers(project: Project) -> list[MirrorLedger]:
    return [ledger_of(project, mirror) for mirror in project.config.mirrors]


@fact
def _ledgers(project: Project) -> dict[str, MirrorLedger]:
    return {}
