"""Rates over a series of runs: is one falling, too slowly for any one comparison to show?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from proofaudit.citations.result import EvalResult
from proofaudit.citations.runs.noise import chance_below, contrast, interval
from proofaudit.citations.runs.tallies import METRICS, CountedRate, tallies
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import listing

SCHEMA_VERSION = 1
FEWEST_RUNS = 3
# A long flat past would hide a recent fall, so the last runs are also tested alone.
_RECENT_RUNS = 10
# The chance of a false alarm, shared among the overall rates and among those of tags. It is well
# under 5%, since a series is tested again after every run.
_ALARM_OVERALL = 0.015
_ALARM_BY_TAG = 0.005
# Runs that scatter this much more than their rows explain have a noise of their own.
_OVERDISPERSED = 2


@dataclass(frozen=True, slots=True)
class RatePoint:
    run: int
    """An index of the trend's runs."""
    rate: float
    total: int
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class RateSeries:
    metric: str
    tag: str | None
    points: tuple[RatePoint, ...]
    slope: float | None
    """The change a run, from the run `since` on. None with too few points."""
    since: int
    p_value: float | None
    is_falling: bool


@dataclass(frozen=True, slots=True)
class Trend:
    runs: tuple[str, ...]
    tolerance: float
    series: tuple[RateSeries, ...]
    blind_spots: tuple[str, ...]
    """Why these rates may hide a fall."""

    @property
    def is_falling(self) -> bool:
        return any(series.is_falling for series in self.series)

    def to_dict(self) -> dict[str, Any]:
        """Follows schemas/citation-trend.schema.json."""
        return {"schema_version": SCHEMA_VERSION, "is_falling": self.is_falling} | asdict(self)


_Runs = dict[int, CountedRate]


# Implements: SW-REQ-746
def find_trend(results: Iterable[tuple[str, EvalResult]], *, tolerance: float = 0.0) -> Trend:
    """`results` are named, oldest first. A fall of at most `tolerance` a run is no alarm."""
    names: list[str] = []
    measured: dict[tuple[str | None, str], _Runs] = {}
    judges, blind_spots = [], []
    for run, (name, result) in enumerate(results):
        names.append(name)
        judges.append(str(result.judge))
        if not result.is_complete:
            blind_spots.append(f"{name} is incomplete: a row was not read, or the judge failed")
        for tag in (None, *result.rates_by_tag):
            for metric, tally in tallies(result, tag).items():
                measured.setdefault((tag, metric), {})[run] = tally
    if len(names) < FEWEST_RUNS:
        raise ProofError(f"a trend takes {FEWEST_RUNS} runs or more; `cite compare` takes two")
    if len(set(judges)) > 1:
        blind_spots.append(f"the judges differ: {listing(dict.fromkeys(judges))}")
    overall = {metric: runs for (tag, metric), runs in measured.items() if tag is None}
    if lost := [metric for metric, runs in overall.items() if len(names) - 1 not in runs]:
        blind_spots.append(f"{names[-1]} has nothing to count for {listing(lost)}")
    if not any(len(runs) >= FEWEST_RUNS for runs in overall.values()):
        blind_spots.append(f"no rate was measured in {FEWEST_RUNS} runs")
    tagged = [runs for (tag, _), runs in measured.items() if tag is not None]
    alarms = _ALARM_OVERALL / _tests(overall.values()), _ALARM_BY_TAG / _tests(tagged)
    order = sorted(measured, key=lambda key: (key[0] or "", METRICS.index(key[1])))
    series = (
        _series(metric, tag, measured[tag, metric], alarms[tag is not None], tolerance)
        for tag, metric in order
    )
    return Trend(tuple(names), tolerance, tuple(series), tuple(blind_spots))


def _tests(series: Iterable[_Runs]) -> int:
    """A rate that never moves, or that repeats another, is no further chance of a false alarm."""
    distinct = {tuple(tally.rate for tally in runs.values()) for runs in series}
    return sum(len(set(rates)) > 1 for rates in distinct) or 1


def _series(
    metric: str, tag: str | None, runs: _Runs, alarm: float, tolerance: float
) -> RateSeries:
    points = tuple(
        RatePoint(n, t.rate, t.total, *interval(t.rate, t.total)) for n, t in runs.items()
    )
    every = list(runs)
    if len(every) < FEWEST_RUNS:
        return RateSeries(metric, tag, points, None, every[0], None, False)
    windows = [every, every[-_RECENT_RUNS:]] if len(every) > _RECENT_RUNS else [every]
    fits = []
    for window in windows:
        slope, z = _slope(window, [runs[run] for run in window])
        p_value = min(1.0, chance_below(z) * len(windows))
        is_falling = p_value < alarm and -slope > tolerance
        fits.append(RateSeries(metric, tag, points, slope, window[0], p_value, is_falling))
    return next((fit for fit in fits if fit.is_falling), fits[0])


def _slope(runs: Sequence[int], rates: Sequence[CountedRate]) -> tuple[float, float]:
    """By least squares, with its distance from 0 in standard errors."""
    places = [run - sum(runs) / len(runs) for run in runs]
    spread = sum(place**2 for place in places)
    fit = contrast(rates, [place / spread for place in places])
    mean = sum(tally.rate for tally in rates) / len(rates)
    freedom = len(runs) - 2
    misses = (t.rate - mean - fit.value * place for t, place in zip(rates, places, strict=True))
    variance = sum(miss**2 for miss in misses) / freedom / spread
    if not fit.error or variance <= _OVERDISPERSED * fit.error**2:
        return fit.value, fit.z
    # Student's t from the scatter itself, brought to the normal curve by Wallace's formula.
    shrunk = math.sqrt(freedom * math.log1p(fit.value**2 / variance / freedom))
    return fit.value, math.copysign(shrunk * (8 * freedom + 1) / (8 * freedom + 3), fit.value)
