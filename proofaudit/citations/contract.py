"""A test for a retrieval pipeline: does a perfect citation lead back to the answer?"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from proofaudit.citations.frames import PrefixedChunkPosition, PrefixedLineNumber, SentenceIndex
from proofaudit.citations.text.sentences import sentence_bounds
from proofaudit.citations.text.shifts import OFFSETS

_FAILURES_SHOWN = 10
_CHARACTERS_SHOWN = 120


@dataclass(frozen=True, slots=True)
class KnownAnswer:
    """A document, and words that stand in it."""

    document: str
    answer: str


@dataclass(frozen=True, slots=True)
class Sighting:
    """Where a model sees an answer among the chunks. Lines and sentences count within the chunk."""

    chunk: PrefixedChunkPosition
    line: PrefixedLineNumber
    last_line: PrefixedLineNumber
    sentence: SentenceIndex


Chunker = Callable[[str], Iterable[str]]
"""A document to its chunks, exactly as the model is shown them."""
Resolver = Callable[[str, Sighting], str]
"""A document and a citation to the text that a reader is shown as the evidence."""


# Implements: SW-REQ-323
def assert_citations_hold_answers(
    chunker: Chunker, resolver: Resolver, known: Iterable[KnownAnswer]
) -> None:
    """Cite each answer where it stands in the chunks, and assert that its span holds it."""
    __tracebackhide__ = True
    cases = list(known)
    if not cases:
        raise ValueError("there are no known answers to test with")
    faults: list[str] = []
    mends: list[set[str]] = []
    for case in cases:
        if not case.answer.strip() or not _pattern(case.answer).search(case.document):
            raise ValueError(f"the answer {case.answer!r} is not in its document")
        chunks = list(chunker(case.document))
        sightings = list(_sightings(case.answer, chunks))
        if not sightings:
            faults.append(f"{case.answer!r} is in no chunk: the chunker drops or splits it")
        for sighting in sightings:
            if fault := _fault(resolver, case, sighting, len(chunks)):
                place = f"chunk {sighting.chunk.number}, line {sighting.line.number}"
                faults.append(f"{case.answer!r}, cited at {place}, {fault}")
                moves = _moves(sighting)
                mends.append(
                    {how for how, to in moves if not _fault(resolver, case, to, len(chunks))}
                )
                break
    if faults:
        report = [
            f"{len(faults)} of {len(cases)} known answers are not in the span that cites them"
        ]
        report += [f"  {fault}" for fault in faults[:_FAILURES_SHOWN]]
        if mends and (common := set.intersection(*mends)):
            report.append(f"Each resolves once {' or '.join(sorted(common))}.")
        raise AssertionError("\n".join(report))


def _pattern(answer: str) -> re.Pattern[str]:
    """Matches however the answer is wrapped, but not inside a longer word or number."""
    words = r"\s+".join(map(re.escape, answer.split()))
    return re.compile(rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])")


def _sightings(answer: str, chunks: Sequence[str]) -> Iterator[Sighting]:
    for position, chunk in enumerate(chunks, 1):
        for match in _pattern(answer).finditer(chunk):
            yield Sighting(
                PrefixedChunkPosition(position),
                PrefixedLineNumber(chunk.count("\n", 0, match.start()) + 1),
                PrefixedLineNumber(chunk.count("\n", 0, match.end()) + 1),
                SentenceIndex(sum(start <= match.start() for start, _ in sentence_bounds(chunk))),
            )


def _fault(resolver: Resolver, case: KnownAnswer, sighting: Sighting, chunks: int) -> str | None:
    try:
        span = resolver(case.document, sighting)
    except (LookupError, ValueError) as error:
        return f"does not resolve: {error!r}"
    if not isinstance(span, str) or not _pattern(case.answer).search(span):
        return f"resolves to {repr(span)[:_CHARACTERS_SHOWN]}"
    if chunks > 1 and span.split() == case.document.split() and "\n" in span.strip():
        return "resolves to the whole document, which would hold any answer"
    return None


def _moves(seen: Sighting) -> Iterator[tuple[str, Sighting]]:
    for offset in filter(None, OFFSETS):
        by = f"is moved by {offset:+d}"
        if seen.chunk.number + offset > 0:
            yield f"its chunk {by}", replace(seen, chunk=seen.chunk + offset)
        if seen.line.number + offset > 0:
            moved = replace(seen, line=seen.line + offset, last_line=seen.last_line + offset)
            yield f"its line {by}", moved
        if seen.sentence.number + offset > 0:
            yield f"its sentence {by}", replace(seen, sentence=seen.sentence + offset)
