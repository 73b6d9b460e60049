"""Where else the evidence for a claim may be, once its own citations have been judged."""

from collections.abc import Sequence

from proofaudit.citations.answers.cited_claims import Case, CitedClaim, judge_claims
from proofaudit.citations.answers.claim_verdicts import ClaimJudge
from proofaudit.citations.answers.evidence import Evidence, Unresolved, moved
from proofaudit.citations.judges.overlap import ENOUGH_COVERAGE, coverage
from proofaudit.citations.result import Citation
from proofaudit.citations.text.sentences import split_sentences
from proofaudit.citations.text.shifts import OFFSETS

_SOURCES_SEARCHED = 20
# To be clearly better, one sentence must have this much more of the claim than all of the span.
_CLEAR_LEAD = 0.35


def drop_strays(claims: Sequence[CitedClaim], judge: ClaimJudge) -> None:
    """In "A; B [1][2]", [2] may be there for B alone, and is then no citation of A."""

    def holds(case: Case) -> bool:
        return case.verdict is not None and not case.verdict.refutes(judge.min_confidence)

    # Claims that were split from one text share the very citations of its marks.
    needed = {id(case.citation) for claim in claims for case in claim.cases if holds(case)}

    def is_stray(case: Case) -> bool:
        is_unrelated = not holds(case) and case.verdict and case.verdict.score is not None
        return bool(is_unrelated) and id(case.citation) in needed

    for claim in claims:
        if any(map(holds, claim.cases)):
            claim.cases = [case for case in claim.cases if not is_stray(case)]


# Implements: SW-REQ-740
def find_corrections(claims: Sequence[CitedClaim], judge: ClaimJudge) -> None:
    """Put the likeliest other source, or nearby lines, to the judge."""
    trials = {}
    for claim in claims:
        is_borne_out = any(judge.confirms(case.verdict) for case in claim.cases)
        for case in claim.cases:
            verdict = case.verdict
            if case.correction or judge.confirms(verdict):
                continue
            if isinstance(case.target, Unresolved) or (verdict and verdict.is_judged):
                other = _likeliest(claim, case)
            elif verdict and verdict.score is not None and not is_borne_out:
                other = _likeliest(claim, case)
                other = other if other and _is_clearly_better(claim, other) else None
            else:
                continue
            if other:
                trials[case] = claim.citing([other])
    judge_claims(list(trials.values()), judge)
    for case, trial in trials.items():
        if judge.confirms(trial.cases[0].verdict):
            case.correction = trial.cases[0].citation


def _likeliest(claim: CitedClaim, case: Case) -> Citation | None:
    sources, cited = claim.sources, case.citation
    if cited.start_line is not None:
        others = [moved(cited, offset) for offset in sorted(OFFSETS, key=abs)]
    else:
        positions = range(1, min(len(sources.texts), _SOURCES_SEARCHED) + 1)
        nearest = sorted(positions, key=lambda position: abs(position - (cited.position or 0)))
        others = [sources.citation_of(position, cited) for position in nearest]
    shares = {}
    for other in others:
        span = sources.resolve(other)
        if isinstance(span, Evidence) and not any(span == c.target for c in claim.cases):
            shares[other] = coverage(claim.claim.text, span.text).share
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= ENOUGH_COVERAGE else None


def _is_clearly_better(claim: CitedClaim, other: Citation) -> bool:
    """By its best sentence, since a long source has many words by chance."""
    text, span = claim.claim.text, claim.sources.resolve(other)
    cited = "\n".join(c.target.text for c in claim.cases if isinstance(c.target, Evidence))
    sentences = split_sentences(span.text) if isinstance(span, Evidence) else []
    best = max((coverage(text, sentence).share for sentence in sentences), default=0)
    return best >= max(ENOUGH_COVERAGE, coverage(text, cited).share + _CLEAR_LEAD)
