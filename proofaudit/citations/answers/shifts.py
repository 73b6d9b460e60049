"""Shifts among the citations of retrieval answers: overall, in one source, or under one tag."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofaudit.citations.answers.cited_claims import Case, CitedClaim, judge_claims
from proofaudit.citations.answers.claim_verdicts import ClaimJudge
from proofaudit.citations.answers.evidence import Evidence, moved
from proofaudit.citations.result import Shift
from proofaudit.citations.text.shifts import FEWEST_VOTES, OFFSETS, Ballot, Vote, ballot, find_shift


@dataclass(frozen=True, slots=True, eq=False)
class _Voter:
    """The citations of one claim that would shift together. Apart, `[1][2]` would vote for ±1."""

    claim: CitedClaim
    cases: list[Case]
    ballot: Ballot


@dataclass(frozen=True, slots=True)
class _Group:
    unit: str
    scope: str = "overall"
    name: str | None = None


# Implements: SW-REQ-321
def find_answer_shifts(claims: Sequence[CitedClaim], judge: ClaimJudge) -> list[Shift]:
    """Also marks each case that a shift explains, with its correction."""
    groups = _groups(claims)
    searched = len({tuple(voters) for voters in groups.values() if len(voters) >= FEWEST_VOTES})

    def vote(group: _Group, voters: list[_Voter]) -> Vote | None:
        ballots = [voter.ballot for voter in voters]
        return find_shift(ballots, groups=1 if group.scope == "overall" else searched)

    votes = {group: found for group, voters in groups.items() if (found := vote(group, voters))}
    shifts = []
    explained: set[_Voter] = set()
    for group in sorted(votes, key=lambda group: -_fit(group, votes[group])):
        voters = [voter for voter in groups[group] if voter not in explained]
        if (found := vote(group, voters)) and (shift := _confirm(group, voters, found, judge)):
            shifts.append(shift)
            explained.update(voters)
    return shifts


def _fit(group: _Group, vote: Vote) -> float:
    """The group that holds the most agreement and the least dissent is the one to blame."""
    dissent = vote.voters - len(vote.supporters)
    # A stray vote or two is no reason to blame a part rather than the whole.
    return len(vote.supporters) - dissent + (2.5 if group.scope == "overall" else 0)


def _groups(claims: Sequence[CitedClaim]) -> dict[_Group, list[_Voter]]:
    groups = defaultdict(list)
    for claim in claims:
        for unit, source, cases in _moving_together(claim):
            voter = _Voter(claim, cases, ballot(claim.claim.text, _spans(claim, cases)))
            groups[_Group(unit)].append(voter)
            if source is not None:
                groups[_Group(unit, "source", source)].append(voter)
            for tag in claim.answer.tags:
                groups[_Group(unit, "tag", tag)].append(voter)
    return groups


def _moving_together(claim: CitedClaim) -> Iterator[tuple[str, str | None, list[Case]]]:
    by_source = defaultdict(list)
    for case in claim.cases:
        if case.citation.start_line is not None and case.target.source is not None:
            by_source[case.target.source].append(case)
    for source, cases in by_source.items():
        yield "line", source, cases
    if cases := [case for case in claim.cases if case.citation.position is not None]:
        name = cases[0].target.source
        is_one_id = len(cases) == 1 and name in claim.sources.ids
        yield "position", name if is_one_id else None, cases


def _spans(claim: CitedClaim, cases: list[Case]) -> dict[int, str]:
    spans = {}
    for offset in OFFSETS:
        targets = [claim.sources.resolve(moved(case.citation, offset)) for case in cases]
        texts = [target.text for target in targets if isinstance(target, Evidence)]
        if len(texts) == len(targets) or (texts and offset == 0):
            spans[offset] = "\n".join(texts)
    return spans


def _confirm(group: _Group, voters: list[_Voter], vote: Vote, judge: ClaimJudge) -> Shift | None:
    """Judge the group as corrected. A shift that mends nothing is not reported."""
    trials = [v.claim.citing([moved(c.citation, vote.offset) for c in v.cases]) for v in voters]
    judge_claims(trials, judge)
    supporters = set(vote.supporters)
    changes = [
        (case, after, index in supporters)
        for index, (voter, trial) in enumerate(zip(voters, trials, strict=True))
        for case, after in zip(voter.cases, trial.cases, strict=True)
    ]
    mended = [
        (case, after)
        for case, after, supports in changes
        if not judge.confirms(case.verdict) and (supports or judge.confirms(after.verdict))
    ]
    right_before = sum(judge.confirms(case.verdict) for case, _, _ in changes)
    right_after = sum(judge.confirms(after.verdict) for _, after, _ in changes)
    if not mended or right_after < right_before:
        return None
    is_judged = any(c.verdict and c.verdict.is_judged for change in changes for c in change[:2])
    shift = Shift(
        offset=vote.offset,
        unit=group.unit,
        scope=group.scope,
        name=group.name,
        evidence=vote.evidence,
        examined=vote.voters,
        agreeing=len(vote.supporters),
        accuracy=right_before / len(changes) if is_judged else None,
        accuracy_corrected=right_after / len(changes) if is_judged else None,
    )
    for case, after in mended:
        case.shift, case.correction = shift, after.citation
    return shift
