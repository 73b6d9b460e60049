"""The default judge: shared words, with an eye for numbers, negation and identifiers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofaudit.citations.judges.conflicts import Objection, code_conflict, prose_objection
from proofaudit.citations.judges.judge import Pair, Ruling, Verdict
from proofaudit.citations.judges.negations import aligned_negations
from proofaudit.citations.judges.quantity_conflicts import quantity_conflict
from proofaudit.citations.judges.thresholds import Thresholds
from proofaudit.citations.text.words import Term, identifiers, term_keys, terms, whole_words

# The weights and this threshold were chosen on the `dev` half of WiCE.
_NUMBER_WEIGHT = 3
_NAME_WEIGHT = 2
ENOUGH_COVERAGE = 0.64
# Under this, a span is about something else. It was chosen on the `dev` half of ExpertQA.
UNRELATED_COVERAGE = 0.18
_PROSE = Thresholds(UNRELATED_COVERAGE, ENOUGH_COVERAGE)
# Prose about code shares words with it by accident more easily than with other prose.
_CODE = Thresholds(0, 0.8)
_FEWEST_TERMS_FOR_CODE = 2
_CONFLICT_CONFIDENCE = 0.9
_WORDS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class WordCoverage:
    """How much of a claim's weight a span has, and what it lacks."""

    share: float
    terms: int
    missing: tuple[str, ...]

    def __str__(self) -> str:
        found = f"the span has {self.terms - len(self.missing)} of the claim's {self.terms} terms"
        more = ", …" if len(self.missing) > _WORDS_SHOWN else ""
        lacking = ", ".join(self.missing[:_WORDS_SHOWN])
        return f"{found}; it lacks {lacking}{more}" if lacking else found


class OverlapJudge:
    understands_code = False

    def __init__(self, strict: bool = False) -> None:
        self.name = "overlap" + " (strict)" * strict
        self._strict = strict

    # Implements: SW-REQ-325
    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        return [_judge_code(p) if p.is_code else _judge_prose(p, self._strict) for p in pairs]


def coverage(claim: str, span: str) -> WordCoverage:
    claimed = {term.key: term for term in terms(claim) if not term.is_negation}.values()
    present = term_keys(span)
    missing = [term for term in claimed if term.key not in present]
    share = 1 - sum(map(_weight, missing)) / sum(map(_weight, claimed)) if claimed else 0.0
    return WordCoverage(share, len(claimed), tuple(term.written for term in missing))


# Implements: SW-REQ-740
def heeding(objection: Objection | None, verdict: Verdict, strict: bool) -> Verdict:
    """A contradiction fails a claim. A doubt only keeps it from being confirmed."""
    if objection is None:
        return verdict
    reasoning = f"{objection.reason}; {verdict.reasoning}"
    if objection.is_contradiction or (strict and not objection.is_slight):
        return Verdict(Ruling.UNSUPPORTED, _CONFLICT_CONFIDENCE, reasoning)
    if verdict.is_judged and not verdict.confirms():
        return verdict
    return Verdict(Ruling.UNJUDGED, reasoning=reasoning)


def _weight(term: Term) -> int:
    return _NUMBER_WEIGHT if term.is_number else _NAME_WEIGHT if term.is_name else 1


def _judge_prose(pair: Pair, strict: bool) -> Verdict:
    claim, span = aligned_negations(pair.claim, pair.span)
    covered = coverage(claim, span)
    if not covered.terms:
        return Verdict(Ruling.UNJUDGED, reasoning="the claim has no words to look for")
    verdict = _PROSE.verdict(covered.share, str(covered), strict)
    return heeding(prose_objection(claim, span) if covered.share else None, verdict, strict)


def _judge_code(pair: Pair) -> Verdict:
    if conflict := code_conflict(pair.claim, pair.span):
        return Verdict(Ruling.UNSUPPORTED, _CONFLICT_CONFIDENCE, conflict)
    covered = coverage(pair.claim, pair.span)
    present = term_keys(pair.span)
    if (
        covered.terms >= _FEWEST_TERMS_FOR_CODE
        and covered.share >= _CODE.confirm_from
        and set(identifiers(pair.claim)) <= set(whole_words(pair.span))
        and not quantity_conflict(pair.claim, pair.span)
        # Code negates with operators, which words cannot see.
        and not any(
            t.is_negation or (t.is_number and t.key not in present) for t in terms(pair.claim)
        )
    ):
        return replace(_CODE.verdict(covered.share, str(covered)), score=None)
    return Verdict(Ruling.UNJUDGED, reasoning=f"words alone cannot judge this code: {covered}")
