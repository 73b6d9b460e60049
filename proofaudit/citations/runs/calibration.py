"""A judge's errors on a team's own labels, and the thresholds that would bound them."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from proofaudit.citations.judges.judge import DEFAULT_MIN_CONFIDENCE, Judge, Ruling, Verdict
from proofaudit.citations.judges.thresholds import Thresholds
from proofaudit.citations.runs.labels import LabelSet
from proofaudit.citations.runs.noise import interval
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import counted

SCHEMA_VERSION = 1
DEFAULT_MAX_ERROR = 0.1
# With fewer labels of either kind, a threshold would fit their accidents.
FEWEST_LABELS = 10
_FOLDS = 5
_STEPS = [step / 100 for step in range(101)]

_Judged = Sequence[tuple[Verdict, bool]]


@dataclass(frozen=True, slots=True)
class MeasuredShare:
    count: int
    total: int
    rate: float | None
    low: float | None
    high: float | None
    """The ends of its 95% interval."""

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> "MeasuredShare":
        count, total = sum(outcomes), len(outcomes)
        if not total:
            return cls(0, 0, None, None, None)
        return cls(count, total, count / total, *interval(count / total, total))


@dataclass(frozen=True, slots=True)
class JudgeErrors:
    false_failures: MeasuredShare
    """Of the citations that hold, those that fail."""
    false_confirmations: MeasuredShare
    """Of those that do not hold, those that are confirmed."""
    false_passes: MeasuredShare
    """Of those that do not hold, those that do not fail: confirmed, or unjudged."""
    unjudged: MeasuredShare


@dataclass(frozen=True, slots=True)
class Calibration:
    judge: str
    max_error: float
    errors: JudgeErrors
    thresholds: Thresholds | None
    errors_with_thresholds: JudgeErrors | None
    """Each label is judged by thresholds that were chosen without it."""
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Follows schemas/citation-calibration.schema.json."""
        return {"schema_version": SCHEMA_VERSION} | asdict(self)


# Implements: SW-REQ-745
def calibrate_judge(
    labels: LabelSet,
    judge: Judge,
    *,
    max_error: float = DEFAULT_MAX_ERROR,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    require_judged: bool = False,
) -> Calibration:
    verdicts = judge.judge([label.pair for label in labels.pairs])
    if failure := next((verdict for verdict in verdicts if verdict.is_error), None):
        raise ProofError(f"the judge failed to answer: {failure.reasoning}")
    judged = [(verdict, label.holds) for verdict, label in zip(verdicts, labels.pairs, strict=True)]
    notices = [f"not read: {unreadable}" for unreadable in labels.unreadable]
    if labels.blank:
        notices.append(f"not filled in: {counted(labels.blank, 'item')}")
    if labels.is_weighted:
        notices.append("the sample leans to hard cases; `cite sample --even` draws a fair one")
    thresholds = expected = None
    scored = [holds for verdict, holds in judged if verdict.score is not None]
    if min(scored.count(True), scored.count(False)) < FEWEST_LABELS:
        notices.append(
            f"thresholds take {FEWEST_LABELS} labels of each kind that the judge scores; "
            f"of these, {scored.count(True)} hold and {scored.count(False)} do not"
        )
    else:
        thresholds = _proposed(judged, max_error)
        expected = _errors(_held_out(judged, max_error), DEFAULT_MIN_CONFIDENCE, require_judged)
    errors = _errors(judged, min_confidence, require_judged)
    return Calibration(judge.name, max_error, errors, thresholds, expected, tuple(notices))


def _errors(judged: _Judged, min_confidence: float, require_judged: bool) -> JudgeErrors:
    def fails(verdict: Verdict) -> bool:
        return not verdict.confirms(min_confidence) and (verdict.is_judged or require_judged)

    right = [verdict for verdict, holds in judged if holds]
    wrong = [verdict for verdict, holds in judged if not holds]
    return JudgeErrors(
        MeasuredShare.of([fails(verdict) for verdict in right]),
        MeasuredShare.of([verdict.confirms(min_confidence) for verdict in wrong]),
        MeasuredShare.of([not fails(verdict) for verdict in wrong]),
        MeasuredShare.of([not verdict.is_judged for verdict, _ in judged]),
    )


def _proposed(judged: _Judged, max_error: float) -> Thresholds:
    """Those that leave the least unjudged, while neither error is over `max_error`."""
    right = [_score(verdict) for verdict, holds in judged if holds]
    wrong = [_score(verdict) for verdict, holds in judged if not holds]
    failed = {at: sum(s < at for s in right if s is not None) / len(right) for at in _STEPS}
    confirmed = {at: sum(s >= at for s in wrong if s is not None) / len(wrong) for at in _STEPS}
    low = max((at for at in _STEPS if failed[at] <= max_error), default=0.0)
    high = min((at for at in _STEPS if confirmed[at] <= max_error), default=1.0)
    if low < high:
        return Thresholds(low, high)
    # One threshold will do: the middle of those with the fewest errors.
    errors = {at: failed[at] + confirmed[at] for at in _STEPS if high <= at <= low}
    best = [at for at in errors if math.isclose(errors[at], min(errors.values()))]
    return Thresholds(best[len(best) // 2], best[len(best) // 2])


def _score(verdict: Verdict) -> float | None:
    """A verdict that no threshold changes lies beyond them all."""
    if verdict.score is not None or not verdict.is_judged:
        return verdict.score
    return math.inf if verdict.support is Ruling.SUPPORTED else -math.inf


def _held_out(judged: _Judged, max_error: float) -> _Judged:
    by_label = sorted(judged, key=lambda pair: pair[1])
    again = []
    for fold in range(_FOLDS):
        rest = [pair for index, pair in enumerate(by_label) if index % _FOLDS != fold]
        thresholds = _proposed(rest, max_error)
        again += [(thresholds.applied_to(v), holds) for v, holds in by_label[fold::_FOLDS]]
    return again
