"""Two evaluations side by side: did anything get worse?"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from proofaudit.citations.result import CheckedCitation, EvalResult, FailureType, Rates, Support

SCHEMA_VERSION = 1
_UNRESOLVED = (FailureType.INVALID_FILE, FailureType.INVALID_RANGE)


@dataclass(frozen=True, slots=True)
class RateChange:
    """One metric, overall (`tag` is None) or under one tag. None is nothing to count."""

    metric: str
    tag: str | None
    old: float | None
    new: float | None
    is_worse: bool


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
def compare_results(old: EvalResult, new: EvalResult, *, tolerance: float = 0.0) -> Comparison:
    """A metric is worse if it fell by more than `tolerance`, or can no longer be measured."""
    changes = []
    for tag in [None, *sorted(old.rates_by_tag.keys() | new.rates_by_tag.keys())]:
        before, after = _metrics(old, tag), _metrics(new, tag)
        for metric in before:
            was, now = before[metric], after[metric]
            if was is not None or now is not None:
                changes.append(RateChange(metric, tag, was, now, _is_worse(was, now, tolerance)))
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
            notices.append(f"{side}: the judge failed to answer {result.judge_errors} time(s)")
            notices += [f"{side}: {notice}" for notice in result.notices]
    return Comparison(tolerance, tuple(changes), dropped, added, tuple(notices))


def _is_worse(old: float | None, new: float | None, tolerance: float) -> bool:
    if old is None:
        return False
    fall = old - (new or 0.0)
    return fall > tolerance and not math.isclose(fall, tolerance, abs_tol=1e-9)


def _metrics(result: EvalResult, tag: str | None) -> dict[str, float | None]:
    citations = [checked for checked in result.citations if tag is None or tag in checked.tags]
    rates = result.rates if tag is None else result.rates_by_tag.get(tag)
    rates = rates or _rates_of(citations)
    return {
        "present": rates.present,
        "resolves": rates.resolves,
        "correct": rates.correct,
        "passes": _share([checked.failure_type is None for checked in citations]),
    }


def _rates_of(citations: Sequence[CheckedCitation]) -> Rates:
    """For a result that has no rates of its own, as from citations in prose."""
    return Rates(
        claims=len(citations),
        citations=len(citations),
        present=None,
        resolves=_share([checked.failure_type not in _UNRESOLVED for checked in citations]),
        correct=_share([checked.support is Support.SUPPORTED for checked in citations]),
    )


def _share(outcomes: Sequence[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None


def _row_ids(result: EvalResult) -> dict[str, None]:
    if result.rates is None:
        return {}
    cited = [checked.section for checked in result.citations]
    return dict.fromkeys(cited + [claim.section for claim in result.uncited_claims])
