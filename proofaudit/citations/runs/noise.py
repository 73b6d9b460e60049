"""How far rates would differ by chance alone."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from proofaudit.citations.runs.tallies import CountedRate

_Z95 = NormalDist().inv_cdf(0.975)
# Fewer rows say too little of how they vary, and their claims are taken as independent.
_FEWEST_ROWS = 10


@dataclass(frozen=True, slots=True)
class Contrast:
    """A weighted sum of rates, such as a difference or a slope."""

    value: float
    error: float
    """Its standard error, if the runs did not really differ."""
    step: float
    """What one row adds. A sum of few steps is less sure than the normal curve says."""

    @property
    def z(self) -> float:
        beyond = max(0.0, abs(self.value) - self.step)
        return math.copysign(beyond / self.error, self.value) if self.error else 0.0


def contrast(runs: Sequence[CountedRate], weights: Sequence[float]) -> Contrast:
    """The weights add up to 0.

    The unit is the row, since the claims of one answer stand or fall together. A question that
    several runs have is one unit, so what it does alike in all of them is no noise. For two runs
    this is McNemar's test where the questions are the same, and a test of two shares where not.
    """
    weighted = list(zip(runs, weights, strict=True))
    pooled = sum(run.rate * run.total for run in runs) / sum(run.total for run in runs)
    value = math.fsum(weight * run.rate for run, weight in weighted)
    if any(len(run.rows) < _FEWEST_ROWS for run in runs):
        variance = sum(weight**2 * pooled * (1 - pooled) / run.total for run, weight in weighted)
        step = sum(abs(weight) / run.total for run, weight in weighted) / len(runs)
        return Contrast(value, math.sqrt(max(0, variance)), step)
    by_row: dict[str, float] = defaultdict(float)
    for run, weight in weighted:
        for row, (hits, total) in run.rows.items():
            by_row[row] += weight * (hits - pooled * total) / run.total
    steps = [abs(part) for part in by_row.values() if abs(part) > 1e-12] or [0.0]
    return Contrast(value, math.hypot(*steps), sum(steps) / len(steps))


def chance_below(z: float) -> float:
    return NormalDist().cdf(z)


def interval(rate: float, total: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    spread = _Z95**2 / total
    middle = rate + spread / 2
    reach = math.sqrt(max(0, spread * rate * (1 - rate)) + spread**2 / 4)
    return max(0, (middle - reach) / (1 + spread)), min(1, (middle + reach) / (1 + spread))
