"""Records decisions about the rows and cases of a mirror."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import Signature
from proofaudit.model.errors import ProofError
from proofaudit.model.mirror import Mirror
from proofaudit.model.spelling import did_you_mean, listing
from proofaudit.project.mirrors.agreement import agreement_of
from proofaudit.project.mirrors.drift import as_reviewed
from proofaudit.project.mirrors.ledger import MirrorLedger, ledger_of
from proofaudit.project.mirrors.markers import whole_file
from proofaudit.project.mirrors.rows import Counterpart, LedgerRow, PortState
from proofaudit.project.project import Project
from proofaudit.readers.mirrors.decisions import (
    MirrorDecision,
    PairedBy,
    decision_bytes,
    decision_path,
)


class MirrorEdit:
    """Each method returns the subjects that it decided."""

    def __init__(self, project: Project, plan: Plan, mirror: Mirror, signature: Signature) -> None:
        self._project, self._plan, self._mirror, self._signature = project, plan, mirror, signature

    # Implements: SW-REQ-771
    def review(self, typed: Sequence[str]) -> list[str]:
        """With no names, every row that has a mirror and no current review."""
        rows = self._rows(typed) if typed else self._ledger.rows
        paired = [x for x in rows if x.state in (PortState.PORTED, PortState.DRIFTED)]
        # A name that stands for a whole file or folder means those of its rows that can be meant.
        for row in rows if typed and (not paired or len(rows) == len(typed)) else ():
            if row not in paired:
                hint = (
                    "put `Implements:` on its new code" if row.is_item else "name it with --mirror"
                )
                raise ProofError(f"{row.old} is {row.state} and has no mirror to review; {hint}")
        unsettled = {row.old for rows in self._ledger.loose_changes().values() for row in rows}
        due = [
            x for x in paired if typed or not x.is_reviewed or x.moved_from or x.old in unsettled
        ]
        for row in due:
            if row.kind == "removed":
                self._write("rows", row.old, "removed")
            else:
                self._pair(row, row.new, row.paired_by)
        return [row.old for row in due]

    def pair(self, typed: Sequence[str], targets: Sequence[str]) -> list[str]:
        ledger, rows = self._ledger, self._rows(typed)
        new = ledger.new
        pieces = (whole_file(new, x) if x in new.files else new.one(x) for x in targets)
        mirrors = [ledger.counterpart(placed) for placed in pieces]
        for row in rows:
            if row.is_item:
                raise ProofError(f"{row.old} is ported by `Implements: {row.old}` on its new code")
            if not row.placed:
                raise ProofError(f"{row.old} is gone from the old code")
            self._pair(row, mirrors, "decision")
        return [row.old for row in rows]

    def set_aside(self, typed: Sequence[str], verdict: str) -> list[str]:
        """As `dropped` or `unported`."""
        rows = self._rows(typed)
        for row in rows:
            self._decide(row, verdict if row.kind != "removed" else "removed")
        return [row.old for row in rows]

    def accept(self, names: Sequence[str]) -> list[str]:
        agreement = agreement_of(self._project, self._mirror)
        if agreement is None:
            raise ProofError(f"the mirror {self._mirror.name} names no `cases`")
        if agreement.faults:
            raise agreement.faults[0]
        for path, cause in agreement.void.items():
            raise ProofError(f"{path} {cause}; capture it again first")
        differing = {case.name: case for case in (*agreement.differing, *agreement.accepted)}
        for name in names:
            for path in (path for path, lacking in agreement.lacking.items() if name in lacking):
                raise ProofError(f"{path} lacks the case {name}, so it has no output to accept")
            if name not in differing:
                hint = did_you_mean(name, list(differing)[:1000])
                raise ProofError(f"{name} is not among the cases that differ{hint}")
            if differing[name].difference.where == "input":
                raise ProofError(f"the sides had different inputs for {name}; capture both again")
            self._write("cases", name, "differs", outputs=differing[name].outputs)
        return list(dict.fromkeys(names))

    @cached_property
    def _ledger(self) -> MirrorLedger:
        """A decision that cannot be read is never overwritten."""
        ledger = ledger_of(self._project, self._mirror)
        if spot := next((spot for spot in ledger.blind_spots() if spot.required), None):
            raise ProofError(f"{spot.message}. {spot.fix} Nothing was written.")
        return ledger

    def _rows(self, typed: Sequence[str]) -> list[LedgerRow]:
        """Each name is a row's, or that of a file or folder of the old side."""
        ledger = self._ledger
        rows = {row.old: row for row in ledger.rows}
        found: dict[str, LedgerRow] = {}
        for name in typed:
            starts = (f"{name}:", f"{name.rstrip('/')}/")
            names = [name] if name in rows else [x for x in rows if x.startswith(starts)]
            names = names or [ledger.old.one(name).name]
            if missing := [x for x in names if x not in rows]:
                raise ProofError(f"{listing(missing)} is no function or type, so it has no row")
            found |= {x: rows[x] for x in names}
        return list(found.values())

    def _pair(self, row: LedgerRow, new: Sequence[Counterpart], paired_by: PairedBy | None) -> None:
        old = self._ledger.old
        used = old.constants_of(row.placed) if row.placed else ()
        constants = {x.name: as_reviewed(old, x) for x in sorted(used, key=lambda x: x.name)}
        digests = {x.name: x.digest for x in new}
        loose = old.files[row.placed.path].loose_digest if row.placed else ""
        self._decide(
            row, "ported", paired_by=paired_by, new=digests, constants=constants, loose_digest=loose
        )

    def _decide(self, row: LedgerRow, verdict: str, **more: Any) -> None:
        old = as_reviewed(self._ledger.old, row.placed) if row.placed else None
        self._write("rows", row.old, verdict, old=old, **more)
        if row.moved_from:
            self._write("rows", row.moved_from, "removed")

    def _write(self, topic: str, subject: str, verdict: Any, **more: Any) -> None:
        by, at, reason = self._signature.by, self._signature.at, self._signature.reason
        decision = MirrorDecision(verdict, by.strip(), at, reason.strip(), **more)
        path = decision_path(self._mirror.name, topic, subject)
        self._plan.write(path, decision_bytes(subject, decision))
