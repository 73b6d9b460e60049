"""The four rates of an evaluation, with the counts behind them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from proofaudit.citations.result import EvalResult, FailureType, Floor, Support

METRICS = ("present", "resolves", "correct", "passes")
_UNRESOLVED = (FailureType.INVALID_FILE, FailureType.INVALID_RANGE)

Outcomes = Iterable[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class CountedRate:
    rate: float
    total: int
    rows: Mapping[str, tuple[int, int]]
    """Hits and total by the row's id. Empty where a saved result does not show them."""


def tallies(result: EvalResult, tag: str | None = None) -> dict[str, CountedRate]:
    """By metric, without those that had nothing to count."""
    citations = [c for c in result.citations if tag is None or tag in c.tags]
    counted = {
        "resolves": _tally((c.section, c.failure_type not in _UNRESOLVED) for c in citations),
        "passes": _tally((c.section, c.failure_type is None) for c in citations),
    }
    rates = result.rates if tag is None else result.rates_by_tag.get(tag)
    if rates is None:
        # Citations in prose have no rates of their own.
        counted["correct"] = _tally((c.section, c.support is Support.SUPPORTED) for c in citations)
        return {metric: tally for metric in METRICS if (tally := counted.get(metric))}
    claims = defaultdict(list)
    for c in citations:
        claims[c.section, c.paragraph_index, c.claim_text].append(c.support is Support.SUPPORTED)
    uncited = [(c.section, False) for c in result.uncited_claims if tag is None or tag in c.tags]
    counted["present"] = _tally([*((key[0], True) for key in claims), *uncited])
    counted["correct"] = _tally([*((key[0], all(held)) for key, held in claims.items()), *uncited])
    stated = {
        "present": (rates.present, rates.claims),
        "resolves": (rates.resolves, rates.citations),
        "correct": (rates.correct, rates.claims),
    }
    for metric, (rate, total) in stated.items():
        found = counted[metric]
        rows = found.rows if found and (found.total, found.rate) == (total, rate) else {}
        counted[metric] = CountedRate(rate, total, rows) if rate is not None and total > 0 else None
    return {metric: tally for metric in METRICS if (tally := counted[metric])}


# Implements: SW-REQ-744
def with_floors(result: EvalResult, floors: Sequence[Floor]) -> EvalResult:
    """The result, with the rate that each floor is about."""
    found = [tallies(result, floor.tag).get(floor.metric) for floor in floors]
    measured = (replace(f, rate=t.rate if t else None) for f, t in zip(floors, found, strict=True))
    return replace(result, floors=tuple(measured))


def _tally(outcomes: Outcomes) -> CountedRate | None:
    rows: dict[str, tuple[int, int]] = {}
    for row, is_hit in outcomes:
        hits, total = rows.get(row, (0, 0))
        rows[row] = hits + is_hit, total + 1
    total = sum(total for _, total in rows.values())
    return (
        CountedRate(sum(hits for hits, _ in rows.values()) / total, total, rows) if total else None
    )
