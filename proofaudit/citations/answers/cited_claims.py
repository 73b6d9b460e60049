"""The citations of retrieval answers while they are being judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from proofaudit.citations.answers.answer import Answer
from proofaudit.citations.answers.claim_verdicts import ClaimJudge
from proofaudit.citations.answers.claims import Claim
from proofaudit.citations.answers.evidence import AnswerSources, Evidence, Target
from proofaudit.citations.judges.judge import Verdict
from proofaudit.citations.result import Citation, Shift


@dataclass(slots=True, eq=False)
class Case:
    """One citation of one claim."""

    citation: Citation
    target: Target
    verdict: Verdict | None = None
    correction: Citation | None = None
    shift: Shift | None = None


@dataclass(slots=True, eq=False)
class CitedClaim:
    answer: Answer
    sources: AnswerSources
    claim: Claim
    cases: list[Case] = field(default_factory=list)

    def citing(self, citations: Sequence[Citation]) -> "CitedClaim":
        """The same claim with these citations, not yet judged."""
        cases = [Case(citation, self.sources.resolve(citation)) for citation in citations]
        return CitedClaim(self.answer, self.sources, self.claim, cases)


def judge_claims(claims: Sequence[CitedClaim], judge: ClaimJudge) -> None:
    """Give each case that resolves its verdict."""
    resolved = [
        [(case, case.target) for case in claim.cases if isinstance(case.target, Evidence)]
        for claim in claims
    ]
    asked = [
        (claim.claim.text, [span for _, span in cases])
        for claim, cases in zip(claims, resolved, strict=True)
    ]
    for cases, verdicts in zip(resolved, judge.verdicts(asked), strict=True):
        for (case, _), verdict in zip(cases, verdicts, strict=True):
            case.verdict = verdict
