"""Are the citations of retrieval answers present, do they resolve, and are they correct?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofaudit.citations.answers.answer import Answer
from proofaudit.citations.answers.cited_claims import Case, CitedClaim, judge_claims
from proofaudit.citations.answers.claim_verdicts import ClaimJudge
from proofaudit.citations.answers.claims import Claim, split_claims
from proofaudit.citations.answers.corrections import drop_strays, find_corrections
from proofaudit.citations.answers.evidence import AnswerSources, Evidence, Unresolved, Unseen
from proofaudit.citations.answers.mark_styles import look_alikes
from proofaudit.citations.answers.shifts import find_answer_shifts
from proofaudit.citations.judges.choice import make_judge
from proofaudit.citations.judges.judge import DEFAULT_MIN_CONFIDENCE, Judge
from proofaudit.citations.judges.overlap import coverage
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
from proofaudit.model.spelling import listing

_Fault = tuple[FailureType, str, SuggestedAction]


# Implements: SW-REQ-320
def evaluate_answers(
    answers: Iterable[Answer],
    judge: Judge | None = None,
    *,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    require_judged: bool = False,
    unreadable: Sequence[Unreadable] = (),
    infer_citations: bool = False,
) -> EvalResult:
    """Judge each claim against its own citations. `unreadable` rows are passed on to the result.

    With `infer_citations`, a claim that cites nothing cites the source that is most like it.
    """
    judge = judge or make_judge()
    asked = ClaimJudge(judge, min_confidence)
    claims = [claim for answer in answers for claim in _claims(answer, infer_citations)]
    judge_claims(claims, asked)
    drop_strays(claims, asked)
    shifts = find_answer_shifts(claims, asked)
    find_corrections(claims, asked)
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
            UncitedClaim(
                claim.answer.id, claim.claim.paragraph_index, claim.claim.text, claim.answer.tags
            )
            for claim in claims
            if not claim.cases
        ),
        unreadable=(*unreadable, *_not_looked_at(claims)),
        notices=tuple(f"{count} unjudged: {cause}" for cause, count in errors.items()),
        judge=judge.name,
        judge_errors=errors.total(),
    )


def _claims(answer: Answer, infer_citations: bool) -> Iterator[CitedClaim]:
    sources = AnswerSources(answer)
    claims = split_claims(
        answer.answer, sources.ids, sources.texts, sources.aliases, sources.native
    )
    as_ids = sources.numbers_that_are_ids(c for claim in claims for c in claim.citations)
    # An answer that says nothing counts as one uncited claim, or silence would raise the rates.
    for claim in claims or [Claim(answer.answer.strip(), 0)]:
        cited = tuple(
            Citation(c.raw, str(c.position)) if c.position in as_ids else c for c in claim.citations
        )
        if infer_citations and not cited and claim.text and sources.texts:
            shares = [coverage(claim.text, text).share for text in sources.texts]
            cited = (Citation("", position=shares.index(max(shares)) + 1),)
        yield CitedClaim(answer, sources, replace(claim, citations=cited)).citing(cited)


# Implements: SW-REQ-743
def _not_looked_at(claims: Sequence[CitedClaim]) -> Iterator[Unreadable]:
    unread: dict[tuple[str, int, str], list[str]] = defaultdict(list)
    for claim in claims:
        where = claim.answer.file or claim.answer.id, claim.answer.line
        for mark in look_alikes(claim.claim.text, bool(claim.cases)):
            if not any(mark in text for text in claim.sources.texts):
                unread[*where, "this looks like a citation, and was not understood"].append(mark)
        for case in claim.cases:
            if isinstance(case.target, Unseen):
                cause = 'the text of what is cited is not in the row; add it to "sources"'
                unread[*where, cause].append(case.target.source)
    for (file, line, cause), names in unread.items():
        yield Unreadable(file, line or None, f"{cause}: {listing(dict.fromkeys(names))}")
    if claims and not any(claim.cases for claim in claims):
        cause = "no citation was found; if the answers have none, try --infer-citations"
        yield Unreadable(claims[0].answer.file or "the answers", None, cause)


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
    resolved = sum(not isinstance(case.target, Unresolved) for case in cases)
    correct = sum(all(judge.confirms(case.verdict) for case in claim.cases) for claim in cited)
    return Rates(
        claims=len(claims),
        citations=len(cases),
        present=len(cited) / len(claims) if claims else None,
        resolves=resolved / len(cases) if cases else None,
        correct=correct / len(claims) if claims else None,
    )
