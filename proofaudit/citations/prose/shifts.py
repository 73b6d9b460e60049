"""Citations in prose that are all off by the same number of lines, where git does not say why."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.result import Drift, Shift
from proofaudit.citations.text.batches import read_many
from proofaudit.citations.text.shifts import FEWEST_VOTES, OFFSETS, ballot, find_shift
from proofaudit.readers.io.cache import Cache

# A long range holds much the same words a line higher or lower.
_LONGEST_RANGE = 5
_LONGEST_LINE = 2000

_SCOPES: dict[str, Callable[[Reference, CitedFile], str | None]] = {
    "overall": lambda reference, source: None,
    "source": lambda reference, source: source.path,
    "document": lambda reference, source: reference.document,
}


def find_prose_shifts(
    references: Sequence[Reference], cache: Cache
) -> list[tuple[Shift, list[Reference]]]:
    """Each shift, with the citations that fit better at its offset."""
    voters = {
        reference: source
        for reference in references
        if reference.fate.drift in (Drift.UNCHANGED, Drift.UNKNOWN)
        and (mention := reference.mention).statement
        and mention.form != "symbol"
        and not reference.fate.doubt
        and 0 <= mention.end_line - mention.start_line < _LONGEST_RANGE
        and isinstance(source := reference.target, CitedFile)
    }
    if len(voters) < FEWEST_VOTES:
        return []
    ballots = _ballots(voters, cache)
    found = []
    for scope, name_of in _SCOPES.items():
        groups = defaultdict(list)
        for reference, source in voters.items():
            groups[name_of(reference, source)].append(reference)
        large = {name: group for name, group in groups.items() if len(group) >= FEWEST_VOTES}
        for name, group in large.items():
            if vote := find_shift([ballots[member] for member in group], groups=len(large)):
                shift = Shift(
                    offset=vote.offset,
                    scope=scope,
                    name=name,
                    evidence=vote.evidence,
                    examined=len(group),
                    agreeing=len(vote.supporters),
                    accuracy=_share_best_at([ballots[member] for member in group], 0),
                    accuracy_corrected=_share_best_at([ballots[m] for m in group], vote.offset),
                )
                found.append((shift, [group[index] for index in vote.supporters]))
                for member in group:
                    del voters[member]
    return found


def _share_best_at(ballots: Sequence[dict[int, float]], offset: int) -> float:
    best = (0 < scores.get(offset, 0) == max(scores.values(), default=0) for scores in ballots)
    return sum(best) / len(ballots)


def _ballots(voters: dict[Reference, CitedFile], cache: Cache) -> dict[Reference, dict[int, float]]:
    by_document = defaultdict(list)
    settled = {}
    for reference, source in voters.items():
        if _names_pin_it(reference.mention, source):
            settled[reference] = {0: 1.0, 1: 0.0}
        else:
            by_document[reference.document].append(reference)
    questions = [
        (document, json.dumps([_question(member, voters[member]) for member in group]).encode())
        for document, group in by_document.items()
    ]
    answers = read_many(cache, _score, questions, "Looking for shifts")
    return settled | {
        member: scores
        for group, answer in zip(by_document.values(), answers, strict=True)
        for member, scores in zip(group, answer, strict=True)
    }


def _names_pin_it(mention: Mention, source: CitedFile) -> bool:
    """The name beside it is in its first line, and not in the next or the one before."""
    line = mention.start_line
    if not mention.is_beside or not source.has(line, line):
        return False
    neighbours = "\n".join(
        source.lines[max(line - 2, 0) : line - 1] + source.lines[line : line + 1]
    )
    return any(name in source.lines[line - 1] and name not in neighbours for name in mention.names)


def _question(reference: Reference, source: CitedFile) -> tuple[str, int, int, list[str]]:
    start, end = reference.mention.start_line, reference.mention.end_line
    top = max(1, start + min(OFFSETS))
    window = [line[:_LONGEST_LINE] for line in source.lines[top - 1 : end + max(OFFSETS)]]
    return reference.mention.statement, start - top, end - top + 1, window


def _score(document: str, questions: bytes) -> list[dict[int, float]]:
    ballots = []
    for claim, start, end, window in json.loads(questions):
        spans = {
            offset: "\n".join(window[start + offset : end + offset])
            for offset in OFFSETS
            if start + offset >= 0 and end + offset <= len(window)
        }
        ballots.append(ballot(claim, spans))
    return ballots
