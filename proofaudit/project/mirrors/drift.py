"""What changed in old code since its review."""

import difflib
import re
from collections.abc import Iterator, Sequence

from proofaudit.model.spelling import cut
from proofaudit.project.mirrors.sides import MirrorSide, PlacedPiece
from proofaudit.readers.mirrors.decisions import MirrorDecision, ReviewedCode

_CONTEXT_LINES = 2
_LONGEST_LINE, _LONGEST_CONSTANT = 1000, 200


def as_reviewed(side: MirrorSide, placed: PlacedPiece) -> ReviewedCode:
    return ReviewedCode(placed.piece.digest, _copy_of(side, placed), placed.piece.flat_digest)


# Implements: SW-REQ-772
def drift_of(side: MirrorSide, placed: PlacedPiece, review: MirrorDecision) -> tuple[str, ...]:
    """A diff of it and of the constants that it used; empty if nothing changed."""
    lines = list(_diff(side, placed.name, review.old, placed)) if review.old else []
    for name, then in review.constants.items():
        # It may have moved to another file.
        now = side.find(name) or side.find(name.rpartition(":")[2])
        if not now and all(error.path != name.partition(":")[0] for error in side.unreadable):
            lines += [f"@@ {name}", *(f"-{line}" for line in then.lines)]
        elif len(now) == 1 or (now and all(x.piece.digest != then.digest for x in now)):
            lines += _diff(side, name, then, now[0])
    return tuple(lines)


def _copy_of(side: MirrorSide, placed: PlacedPiece) -> tuple[str, ...]:
    """Each row that uses a table of data keeps a copy, so of a large one only its digest counts."""
    lines = side.code_of(placed)
    if placed.is_value and len(lines) > _LONGEST_CONSTANT:
        lines = lines[0], "…"
    return tuple(cut(line, _LONGEST_LINE) for line in lines)


def _diff(side: MirrorSide, name: str, then: ReviewedCode, placed: PlacedPiece) -> Iterator[str]:
    if placed.piece.digest == then.digest:
        return
    now = _copy_of(side, placed)
    # A newer grammar may group the same code differently.
    if now == then.lines and placed.piece.flat_digest == then.flat_digest:
        return
    yield f"@@ {name}"
    # Where only spacing changed, as in a string or in Python's indentation, that is the change.
    hunks = list(_hunks(then.lines, now, r"[\s;]")) or list(_hunks(then.lines, now, "$"))
    yield from hunks or (f"!{line}" for line in now)


def _hunks(then: Sequence[str], now: Sequence[str], ignored: str) -> Iterator[str]:
    old, new = ([re.sub(ignored, "", line) for line in lines] for lines in (then, now))
    groups = difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES)
    for index, group in enumerate(groups):
        yield from ["@@"] * bool(index)
        for change, old_start, old_end, new_start, new_end in group:
            if change != "equal":
                yield from (f"-{line}" for line in then[old_start:old_end])
            yield from (f"{' ' if change == 'equal' else '+'}{x}" for x in now[new_start:new_end])
