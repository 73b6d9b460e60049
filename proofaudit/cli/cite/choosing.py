"""`proof cite fix --interactive`: a person chooses the lines of each citation that is in doubt."""

import re

from proofaudit.citations.prose.parsing.cited_files import CitedFile, CitedFiles
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.prose.survey import CitationSurvey
from proofaudit.citations.result import Drift, Span
from proofaudit.cli.common import console
from proofaudit.model.spelling import cut, shorten

_TYPED = re.compile(r"[:L]([0-9]{1,9})(?:-L?([0-9]{1,9}))?|([0-9]{1,9})-([0-9]{1,9})")
_LINES_SHOWN = 8
_WIDTH = 160


# Implements: SW-REQ-724
def choose(found: CitationSurvey) -> dict[Reference, Span]:
    """The end of input is `q`: what was chosen until then stands."""
    doubted = [reference for reference in found.references if reference.candidates]
    chosen = {}
    for number, reference in enumerate(doubted, 1):
        assert found.sources
        _show(reference, f"[{number}/{len(doubted)}]", found.sources)
        try:
            place = _ask(reference, found.sources)
        except EOFError:
            break
        mention, source = reference.mention, reference.source
        if source and place == Span(source.path, mention.start_line, mention.end_line):
            console.warn("It cites those lines already. To settle it, name their symbol beside it.")
        elif place:
            chosen[reference] = place
    return chosen


def _show(reference: Reference, count: str, sources: CitedFiles) -> None:
    mention, fate, miss = reference.mention, reference.fate, reference.miss
    reason = fate.doubt.reason if fate.doubt else ""
    if not reason:
        reason = miss.reason if miss and fate.drift is not Drift.EDITED else "the lines were edited"
    console.warn(f"\n{count} {reference.document}:{mention.line}: {mention.citation}: {reason}")
    console.warn(f"  claim: {shorten(mention.claim, 2 * _WIDTH)}")
    if fate.was and fate.then:
        console.warn("  was:")
        _excerpt(fate.was.split("\n"), fate.then.start_line)
    for number, place in enumerate(reference.candidates, 1):
        console.warn(f"  {number}) {place}")
        if isinstance(source := sources.read(place.path), CitedFile):
            _excerpt(source.lines[place.start_line - 1 : place.end_line], place.start_line)


def _excerpt(lines: list[str], first: int) -> None:
    rows = [f"{n:>9} | {cut(line.expandtabs(4), _WIDTH)}" for n, line in enumerate(lines, first)]
    if len(rows) > _LINES_SHOWN:
        rows[_LINES_SHOWN - 3 : -2] = [f"{'…':>9}"]
    console.warn("\n".join(rows))


def _ask(reference: Reference, sources: CitedFiles) -> Span | None:
    candidates = {str(number): place for number, place in enumerate(reference.candidates, 1)}
    path = reference.candidates[0].path
    while True:
        console.warn(f"Choose {' or '.join(candidates)}, other lines (:7, 7-9), s(kip) or q(uit):")
        line = console.read_line("")
        answer = line.strip()
        if not line or answer in ("q", "quit"):
            raise EOFError
        if answer in candidates or answer in ("", "s", "skip"):
            return candidates.get(answer)
        if (typed := _TYPED.fullmatch(answer)) and isinstance(
            file := sources.read(path), CitedFile
        ):
            numbers = [int(number) for number in typed.groups() if number]
            if file.has(numbers[0], numbers[-1]):
                return Span(path, numbers[0], numbers[-1])
            console.warn(f"{path} has the lines 1-{len(file.lines)}.")
