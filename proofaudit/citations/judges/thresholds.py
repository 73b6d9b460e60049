"""From a score to a verdict, with room between failing a claim and confirming it."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofaudit.citations.judges.judge import (
    DEFAULT_MIN_CONFIDENCE,
    Judge,
    Pair,
    Ruling,
    Verdict,
    understands_code,
)

# To a strict judge, a score this far under the upper threshold is doubtful rather than wrong.
_DOUBTFUL_BAND = 0.1


@dataclass(frozen=True, slots=True)
class Thresholds:
    fail_below: float
    confirm_from: float

    def __str__(self) -> str:
        return f"--thresholds {self.fail_below:g} {self.confirm_from:g}"

    def verdict(self, score: float, reasoning: str, strict: bool = False) -> Verdict:
        """Confidence is scaled so that each threshold lands on the default minimum."""
        sure, enough = DEFAULT_MIN_CONFIDENCE, self.confirm_from
        failing = enough - _DOUBTFUL_BAND if strict else self.fail_below
        if score >= enough:
            beyond = (score - enough) / (1 - enough) if enough < 1 else 1
            support, confidence = Ruling.SUPPORTED, sure + (1 - sure) * beyond
        elif score < failing:
            support, confidence = Ruling.UNSUPPORTED, 1 - (1 - sure) * score / failing
        elif strict:
            rise = (sure - 0.01 - 0.5) * (score - failing) / _DOUBTFUL_BAND
            support, confidence = Ruling.SUPPORTED, 0.5 + rise
        else:
            support, confidence = Ruling.UNJUDGED, 0
        return Verdict(support, round(confidence, 3), reasoning, score)

    def applied_to(self, verdict: Verdict) -> Verdict:
        """A verdict with no score, such as a contradiction, stands."""
        return verdict if verdict.score is None else self.verdict(verdict.score, verdict.reasoning)


class CalibratedJudge:
    """Another judge's scores, under a team's own thresholds."""

    def __init__(self, judge: Judge, thresholds: Thresholds) -> None:
        self.name = f"{judge.name} ({thresholds.fail_below:g} to {thresholds.confirm_from:g})"
        self.understands_code = understands_code(judge)
        self._judge = judge
        self._thresholds = thresholds

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        return [self._thresholds.applied_to(verdict) for verdict in self._judge.judge(pairs)]
