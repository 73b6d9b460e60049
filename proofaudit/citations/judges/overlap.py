"""The default judge: shared words, with an eye for numbers, negation and identifiers."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofaudit.citations.judges.conflicts import code_conflict, prose_conflict
from proofaudit.citations.judges.judge import DEFAULT_MIN_CONFIDENCE, Pair, Ruling, Verdict
from proofaudit.citations.judges.negations import aligned_negations
from proofaudit.citations.judges.quantity_conflicts import quantity_conflict
from proofaudit.citations.text.words import Term, identifiers, term_keys, terms, whole_words

# The weights and this threshold were chosen on the `dev` half of WiCE.
_NUMBER_WEIGHT = 3
_NAME_WEIGHT = 2
ENOUGH_COVERAGE = 0.64
# Just under a threshold, a pair is doubtful rather than wrong.
_DOUBTFUL_BAND = 0.1
# Prose about code shares words with it by accident more easily than with other prose.
_ENOUGH_COVERAGE_OF_CODE = 0.8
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
    name = "overlap"

    # Implements: SW-REQ-325
    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        return [_judge_code(pair) if pair.is_code else _judge_prose(pair) for pair in pairs]


def coverage(claim: str, span: str) -> WordCoverage:
    claimed = {term.key: term for term in terms(claim) if not term.is_negation}.values()
    present = term_keys(span)
    missing = [term for term in claimed if term.key not in present]
    share = 1 - sum(map(_weight, missing)) / sum(map(_weight, claimed)) if claimed else 0.0
    return WordCoverage(share, len(claimed), tuple(term.written for term in missing))


def verdict_from_score(score: float, enough: float, reasoning: str) -> Verdict:
    """Scale a score from 0 to 1 so that `enough` lands on the default minimum confidence."""
    doubtful = enough - _DOUBTFUL_BAND
    sure = DEFAULT_MIN_CONFIDENCE
    if score >= enough:
        support, confidence = Ruling.SUPPORTED, sure + (1 - sure) * (score - enough) / (1 - enough)
    elif score >= doubtful:
        rise = (sure - 0.01 - 0.5) * (score - doubtful) / _DOUBTFUL_BAND
        support, confidence = Ruling.SUPPORTED, 0.5 + rise
    else:
        support, confidence = Ruling.UNSUPPORTED, 1 - (1 - sure) * score / doubtful
    return Verdict(support, round(confidence, 3), reasoning)


def _weight(term: Term) -> int:
    return _NUMBER_WEIGHT if term.is_number else _NAME_WEIGHT if term.is_name else 1


def _judge_prose(pair: Pair) -> Verdict:
    claim, span = aligned_negations(pair.claim, pair.span)
    covered = coverage(claim, span)
    if not covered.terms:
        return Verdict(Ruling.UNJUDGED, reasoning="the claim has no words to look for")
    verdict = verdict_from_score(covered.share, ENOUGH_COVERAGE, str(covered))
    if covered.share and (conflict := prose_conflict(claim, span)):
        return Verdict(Ruling.UNSUPPORTED, _CONFLICT_CONFIDENCE, f"{conflict}; {covered}")
    return verdict


def _judge_code(pair: Pair) -> Verdict:
    if conflict := code_conflict(pair.claim, pair.span):
        return Verdict(Ruling.UNSUPPORTED, _CONFLICT_CONFIDENCE, conflict)
    covered = coverage(pair.claim, pair.span)
    present = term_keys(pair.span)
    if (
        covered.terms >= _FEWEST_TERMS_FOR_CODE
        and covered.share >= _ENOUGH_COVERAGE_OF_CODE
        and set(identifiers(pair.claim)) <= set(whole_words(pair.span))
        and not quantity_conflict(pair.claim, pair.span)
        # Code negates with operators, which words cannot see.
        and not any(
            t.is_negation or (t.is_number and t.key not in present) for t in terms(pair.claim)
        )
    ):
        return verdict_from_score(covered.share, _ENOUGH_COVERAGE_OF_CODE, str(covered))
    return Verdict(Ruling.UNJUDGED, reasoning=f"words alone cannot judge this code: {covered}")
