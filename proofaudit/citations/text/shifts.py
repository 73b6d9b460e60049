"""Citations that are all wrong by the same offset, found by a vote.

Each citation scores the spans around the one it cites. Where nothing is shifted, a neighbour that
beats the cited span is chance, and chances scatter over the offsets; a shift piles them on one.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from proofaudit.citations.text.words import term_keys

OFFSETS = range(-3, 4)
FEWEST_VOTES = 3
# How often a citation that is not shifted may vote for one given wrong offset, at worst.
_STRAY_VOTE = 0.15
_SIGNIFICANCE = 0.005
# The winner needs this many times the votes of any other offset, 0 included.
_LEAD = 2

Ballot = Mapping[int, float]
"""For one citation: how well the span at each offset from the cited one matches the claim."""


class Vote(Struct, frozen=True):
    """A shift. Add `offset` to a cited position to get the right one."""

    offset: int
    # Indexes of the ballots that match best at `offset`, and better there than as cited.
    supporters: tuple[int, ...]
    # How many match best as cited, and how many prefer any offset to another.
    as_cited: int
    voters: int
    # The chance of so many supporters with no shift.
    p_value: float

    @property
    def evidence(self) -> str:
        return (
            f"{len(self.supporters)} of {self.voters} citations match their claim best at "
            f"{self.offset:+d}, and {self.as_cited} as cited"
        )


def ballot(claim: str, spans: Mapping[int, str]) -> dict[int, float]:
    """Score `spans`, given by offset, against the claim. The rarer a term, the more it counts."""
    wanted = term_keys(claim)
    shared = {offset: wanted & term_keys(span) for offset, span in spans.items()}
    spread = Counter(key for keys in shared.values() for key in keys)
    return {offset: math.fsum(1 / spread[key] for key in keys) for offset, keys in shared.items()}


# Implements: SW-REQ-321
def find_shift(ballots: Sequence[Ballot], *, groups: int = 1) -> Vote | None:
    """The offset that the ballots agree on beyond chance, if it is not 0.

    When several groups of citations are searched, pass their number: each then needs more evidence.
    """
    favourites = [_favourites(scores) for scores in ballots]
    voters = sum(map(bool, favourites))
    as_cited = sum(0 in best for best in favourites)
    tally: dict[int, float] = {}
    for best in favourites:
        if 0 not in best:
            for offset in best:
                tally[offset] = tally.get(offset, 0) + 1 / len(best)
    if not tally:
        return None
    offset = max(tally, key=lambda o: (tally[o], -abs(o), o))
    supporters = tuple(i for i, best in enumerate(favourites) if offset in best and 0 not in best)
    votes = round(tally[offset])
    rivals = [sum(best == {0} for best in favourites), *(tally[o] for o in tally if o != offset)]
    if votes < FEWEST_VOTES or votes <= _LEAD * max(rivals):
        return None
    p_value = _chance_of_at_least(votes, voters, _STRAY_VOTE)
    if p_value * groups > _SIGNIFICANCE or 2 * len(supporters) <= voters:
        return None
    return Vote(offset, supporters, as_cited, voters, p_value)


def _favourites(scores: Ballot) -> frozenset[int]:
    best = max(scores.values(), default=0.0)
    if best <= 0:
        return frozenset()
    top = frozenset(offset for offset, score in scores.items() if math.isclose(score, best))
    return frozenset() if len(top) == len(scores) > 1 else top


def _chance_of_at_least(votes: int, voters: int, chance: float) -> float:
    """The upper tail of a binomial distribution, in logarithms so that large counts fit."""
    return math.fsum(
        math.exp(
            math.lgamma(voters + 1)
            - math.lgamma(count + 1)
            - math.lgamma(voters - count + 1)
            + count * math.log(chance)
            + (voters - count) * math.log1p(-chance)
        )
        for count in range(votes, voters + 1)
    )
