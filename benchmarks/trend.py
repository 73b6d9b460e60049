"""How often `cite trend` alarms on simulated runs: python benchmarks/trend.py

A run has 500 claims, in answers of `--claims` each. A claim is cited with a chance of 95%, and
correct with the chance that the series gives for that run; half of the rest fail. An answer has
one of four tags. Every run has new questions, which is the hardest case.
"""

import argparse
import random

from proofaudit.citations.result import (
    CheckedCitation,
    Citation,
    EvalResult,
    FailureType,
    Rates,
    Support,
    UncitedClaim,
)
from proofaudit.citations.runs.trend import find_trend

RUNS, CLAIMS, CITED, TAGS = 10, 500, 0.95, "abcd"
_CITATION = Citation("[1]", position=1)


def simulated_run(chance: random.Random, name: str, correct: float, per_answer: int) -> EvalResult:
    cited, uncited = [], []
    for index in range(CLAIMS):
        row, draw = index // per_answer, chance.random()
        section, tags = f"{name} {row}", (TAGS[row % len(TAGS)],)
        if draw >= CITED:
            uncited.append(UncitedClaim(section, index, "", tags))
            continue
        fails = draw >= (correct + CITED) / 2
        support = Support.SUPPORTED if draw < correct else Support.UNJUDGED
        cited.append(
            CheckedCitation(
                file="",
                line=0,
                raw="[1]",
                citation=_CITATION,
                section=section,
                paragraph_index=index,
                support=Support.UNSUPPORTED if fails else support,
                failure_type=FailureType.NOT_SUPPORTING if fails else None,
                tags=tags,
            )
        )

    def rates(tags: str) -> Rates:
        own = [c.support is Support.SUPPORTED for c in cited if c.tags[0] in tags]
        claims = len(own) + sum(claim.tags[0] in tags for claim in uncited)
        shares = {"present": len(own) / claims, "resolves": 1.0, "correct": sum(own) / claims}
        return Rates(claims=claims, citations=len(own), **shares)

    return EvalResult(
        citations=tuple(cited),
        uncited_claims=tuple(uncited),
        rates=rates(TAGS),
        rates_by_tag={tag: rates(tag) for tag in TAGS},
    )


def alarms(seed: int, start: float, fall: float, per_answer: int = 5) -> bool:
    chance = random.Random(f"{seed} {start} {fall}")
    runs = (
        (str(run), simulated_run(chance, str(run), start - fall * run, per_answer))
        for run in range(RUNS)
    )
    return find_trend(runs).is_falling


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=300)
    parser.add_argument("--claims", type=int, default=5, help="in an answer")
    options = parser.parse_args()
    print("| Correct at first | Alarms on a fall of one point a run | Alarms on a flat series |")
    print("|---|---|---|")
    for start in (0.9, 0.75, 0.55):
        seeds = range(options.series)
        counts = (
            sum(alarms(seed, start, fall, options.claims) for seed in seeds) for fall in (0.01, 0)
        )
        print(
            f"| {start:.0%} | {' | '.join(f'{n / len(seeds):.1%}' for n in counts)} |", flush=True
        )


if __name__ == "__main__":
    main()
