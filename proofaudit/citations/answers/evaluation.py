"""Are the citations of retrieval answers present, do they resolve, and are they correct?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofaudit.citations.answers.cited_claims import Case, CitedClaim, judge_claims
from proofaudit.citations.answers.claim_verdicts import ClaimJudge
from proofaudit.citations.answers.claims import Claim, split_claims
from proofaudit.citations.answers.evidence import AnswerSources, Evidence, Unresolved, moved
from proofaudit.citations.answers.records import Answer
from proofaudit.citations.answers.shifts import find_answer_shifts
from proofaudit.citations.judges.choice import make_judge
from proofaudit.citations.judges.judge import DEFAULT_MIN_CONFIDENCE, Judge
from proofaudit.citations.judges.overlap import ENOUGH_COVERAGE, coverage
from proofaudit.citations.result import (
    CheckedCitation,
    Citation,
    EvalResult,
    FailedCitation,
    FailureType,
    Rates,
    SuggestedAction,
    Support,
    UncitedClaim,
    Unreadable,
)
from proofaudit.citations.text.shifts import OFFSETS

_SOURCES_SEARCHED = 20

_Fault = tuple[FailureType, str, SuggestedAction]


# Implements: SW-REQ-320
def evaluate_answers(
    answers: Iterable[Answer],
    judge: Judge | None = None,
    *,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    require_judged: bool = False,
    unreadable: Sequence[Unreadable] = (),
) -> EvalResult:
    """Judge each claim against its own citations. `unreadable` rows are passed on to the result."""
    judge = judge or make_judge()
    asked = ClaimJudge(judge, min_confidence)
    claims = [claim for answer in answers for claim in _claims(answer)]
    judge_claims(claims, asked)
    shifts = find_answer_shifts(claims, asked)
    _find_corrections(claims, asked)
    checked, failed = [], []
    for claim in claims:
        for case in claim.cases:
            fault = _fault(case, min_confidence, require_judged)
            checked.append(_checked(claim, case, fault, min_confidence))
            if fault:
                failed.append(_failed(checked[-1], case, fault, claim.sources))
    by_tag = defaultdict(list)
    for claim in claims:
        for tag in claim.answer.tags:
            by_tag[tag].append(claim)
    errors = Counter(verdict.reasoning for verdict in asked.errors)
    return EvalResult(
        failed_citations=tuple(failed),
        citations=tuple(checked),
        shifts=tuple(shifts),
        rates=_rates(claims, asked),
        rates_by_tag={tag: _rates(by_tag[tag], asked) for tag in sorted(by_tag)},
        uncited_claims=tuple(
            UncitedClaim(claim.answer.id, claim.claim.paragraph_index, claim.claim.text)
            for claim in claims
            if not claim.cases
        ),
        unreadable=tuple(unreadable),
        notices=tuple(f"{count} unjudged: {cause}" for cause, count in errors.items()),
        judge=judge.name,
        judge_errors=errors.total(),
    )


def _claims(answer: Answer) -> Iterator[CitedClaim]:
    sources = AnswerSources(answer)
    claims = split_claims(answer.answer, sources.ids, sources.texts)
    as_ids = sources.numbers_that_are_ids(c for claim in claims for c in claim.citations)
    # An answer that says nothing counts as one uncited claim, or silence would raise the rates.
    for claim in claims or [Claim(answer.answer.strip(), 0)]:
        cited = tuple(
            Citation(c.raw, str(c.position)) if c.position in as_ids else c for c in claim.citations
        )
        yield CitedClaim(answer, sources, replace(claim, citations=cited)).citing(cited)


def _find_corrections(claims: Sequence[CitedClaim], judge: ClaimJudge) -> None:
    """For a lone wrong citation, put the likeliest other source, or nearby lines, to the judge."""
    trials = {}
    for claim in claims:
        for case in claim.cases:
            is_wrong = case.verdict is None or (
                case.verdict.is_judged and not judge.confirms(case.verdict)
            )
            if is_wrong and not case.correction and (other := _likeliest(claim, case)):
                trials[case] = claim.citing([other])
    judge_claims(list(trials.values()), judge)
    for case, trial in trials.items():
        if judge.confirms(trial.cases[0].verdict):
            case.correction = trial.cases[0].citation


def _likeliest(claim: CitedClaim, case: Case) -> Citation | None:
    if (position := case.citation.position) is not None:
        searched = min(len(claim.sources.texts), _SOURCES_SEARCHED)
        offsets = range(1 - position, 1 + searched - position)
    else:
        offsets = OFFSETS
    cited = {str(citation) for citation in claim.claim.citations}
    shares = {}
    for offset in offsets:
        other = moved(case.citation, offset)
        if str(other) not in cited and isinstance(span := claim.sources.resolve(other), Evidence):
            shares[other] = (coverage(claim.claim.text, span.text).share, -abs(offset))
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best][0] >= ENOUGH_COVERAGE else None


def _fault(case: Case, min_confidence: float, require_judged: bool) -> _Fault | None:
    verdict = case.verdict
    if isinstance(case.target, Unresolved):
        return case.target.failure_type, case.target.reason, case.target.action
    if verdict is None or verdict.confirms(min_confidence):
        return None
    if case.correction:
        reason = f"the evidence is at {case.correction}"
        if case.shift:
            reason += f", as part of a shift of {case.shift.offset:+d}"
        return FailureType.NOT_SUPPORTING, reason, SuggestedAction.FIX_REFERENCE
    if verdict.refutes(min_confidence):
        reason = "the span does not support the claim"
        return FailureType.NOT_SUPPORTING, reason, SuggestedAction.REWRITE_CLAIM
    if verdict.is_judged:
        reason = f"the judge's confidence is {verdict.confidence:g}, under {min_confidence:g}"
    elif require_judged:
        reason = "nothing judged whether the span supports the claim"
    else:
        return None
    return FailureType.LOW_CONFIDENCE, reason, SuggestedAction.EXPAND_RANGE


def _support(case: Case, min_confidence: float) -> Support:
    if case.verdict is None or not case.verdict.is_judged:
        return Support.UNJUDGED
    if case.verdict.confirms(min_confidence):
        return Support.SUPPORTED
    return Support.UNSUPPORTED if case.verdict.refutes(min_confidence) else Support.DOUBTFUL


def _checked(
    claim: CitedClaim, case: Case, fault: _Fault | None, min_confidence: float
) -> CheckedCitation:
    return CheckedCitation(
        file=claim.answer.file,
        line=claim.answer.line,
        raw=case.citation.raw,
        citation=case.citation,
        section=claim.answer.id,
        paragraph_index=claim.claim.paragraph_index,
        claim_text=claim.claim.text,
        resolved=case.target.source,
        cited_code=case.target.text if isinstance(case.target, Evidence) else None,
        support=_support(case, min_confidence),
        confidence=case.verdict.confidence if case.verdict and case.verdict.is_judged else None,
        failure_type=fault[0] if fault else None,
        tags=claim.answer.tags,
    )


def _failed(
    checked: CheckedCitation, case: Case, fault: _Fault, sources: AnswerSources
) -> FailedCitation:
    return FailedCitation(
        section=checked.section,
        paragraph_index=checked.paragraph_index,
        claim_text=checked.claim_text,
        citation=checked.citation,
        cited_code=checked.cited_code,
        failure_type=fault[0],
        failure_reason=fault[1] + sources.ambiguity(case.citation),
        suggested_action=fault[2],
        llm_reasoning=case.verdict.reasoning if case.verdict else None,
        correct_citation=case.correction,
        file=checked.file,
        line=checked.line,
    )


def _rates(claims: Sequence[CitedClaim], judge: ClaimJudge) -> Rates:
    cited = [claim for claim in claims if claim.cases]
    cases = [case for claim in cited for case in claim.cases]
    resolved = sum(isinstance(case.target, Evidence) for case in cases)
    correct = sum(all(judge.confirms(case.verdict) for case in claim.cases) for claim in cited)
    return Rates(
        claims=len(claims),
        citations=len(cases),
        present=len(cited) / len(claims) if claims else None,
        resolves=resolved / len(cases) if cases else None,
        correct=correct / len(claims) if claims else None,
    )
