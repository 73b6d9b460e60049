"""Two evaluations side by side: did anything get worse?"""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from proofaudit.citations.result import EvalResult
from proofaudit.citations.runs.noise import chance_below, contrast
from proofaudit.citations.runs.tallies import METRICS, tallies
from proofaudit.model.spelling import counted

SCHEMA_VERSION = 1
_SIGNIFICANCE = 0.05


@dataclass(frozen=True, slots=True)
class RateChange:
    """One metric, overall (`tag` is None) or under one tag. None is nothing to count."""

    metric: str
    tag: str | None
    old: float | None
    new: float | None
    is_worse: bool
    p_value: float | None = None
    """The chance of so large a difference, either way, between two runs of one system."""
    is_noise: bool | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    tolerance: float
    changes: tuple[RateChange, ...]
    dropped_ids: tuple[str, ...] = ()
    added_ids: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def is_worse(self) -> bool:
        return any(change.is_worse for change in self.changes)

    def to_dict(self) -> dict[str, Any]:
        """Follows schemas/citation-comparison.schema.json."""
        head = {"schema_version": SCHEMA_VERSION, "is_worse": self.is_worse}
        return head | asdict(self)


# Implements: SW-REQ-324
def compare_results(
    old: EvalResult, new: EvalResult, *, tolerance: float = 0.0, ignore_noise: bool = False
) -> Comparison:
    """A metric is worse if it fell by more than `tolerance`, or can no longer be measured.

    With `ignore_noise`, a fall that chance could explain is not worse.
    """
    changes = []
    tags = sorted(old.rates_by_tag.keys() | new.rates_by_tag.keys())
    for tag in [None, *tags]:
        before, after = tallies(old, tag), tallies(new, tag)
        for metric in (name for name in METRICS if name in before or name in after):
            was, now = before.get(metric), after.get(metric)
            rates = was.rate if was else None, now.rate if now else None
            change = RateChange(metric, tag, *rates, _is_worse(*rates, tolerance))
            if was and now:
                p_value = 2 * chance_below(-abs(contrast([was, now], [-1, 1]).z))
                # Among many tags, one would stand out by chance.
                is_noise = p_value * (1 if tag is None else len(tags)) >= _SIGNIFICANCE
                is_worse = change.is_worse and not (ignore_noise and is_noise)
                change = replace(change, is_worse=is_worse, p_value=p_value, is_noise=is_noise)
            changes.append(change)
    old_ids, new_ids = _row_ids(old), _row_ids(new)
    dropped = tuple(row for row in old_ids if row not in new_ids)
    added = tuple(row for row in new_ids if row not in old_ids)
    notices = []
    if dropped or added:
        notices.append(f"the questions differ: {len(dropped)} dropped, {len(added)} added")
    if old.judge != new.judge:
        notices.append(f"the judges differ: {old.judge} before, {new.judge} now")
    for side, result in (("old", old), ("new", new)):
        notices += [f"not read: {unreadable}" for unreadable in result.unreadable]
        if result.judge_errors:
            times = counted(result.judge_errors, "time")
            notices.append(f"{side}: the judge failed to answer {times}")
            notices += [f"{side}: {notice}" for notice in result.notices]
    return Comparison(tolerance, tuple(changes), dropped, added, tuple(notices))


def _is_worse(old: float | None, new: float | None, tolerance: float) -> bool:
    if old is None:
        return False
    fall = old - (new or 0.0)
    return fall > tolerance and not math.isclose(fall, tolerance, abs_tol=1e-9)


def _row_ids(result: EvalResult) -> dict[str, None]:
    if result.rates is None:
        return {}
    cited = [checked.section for checked in result.citations]
    return dict.fromkeys(cited + [claim.section for claim in result.uncited_claims])
