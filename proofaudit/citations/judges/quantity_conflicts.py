"""The same figure with another meaning: 40 g and 40 mg, -18 and 18, at most 12 and at least 12."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from proofaudit.citations.judges.quantities import Quantity, quantities
from proofaudit.citations.judges.units import Unit

_SCALED_TABLE = re.compile(r"\bin (?:thousands|millions|billions)\b", re.IGNORECASE)
# Four weeks are a month, near enough.
_CONVERSION_SLACK = 0.1

# Whether two quantities agree in one respect. None where either leaves it unsaid.
_Test = Callable[[Quantity, Quantity], bool | None]
_Index = dict[float, list[Quantity]]


def quantity_conflict(claim: str, span: str, closest: Sequence[str] = ()) -> str | None:
    """A figure is looked for in the span's `closest` sentences first, then in all of it."""
    claimed = [q for q in dict.fromkeys(quantities(claim)) if not q.is_bare_word]
    if not claimed:
        return None
    near = _by_value(q for sentence in closest for q in quantities(sentence) if not q.is_bare_word)
    tests: list[_Test] = [_same_sign, _same_unit, _same_rate, _same_bound, _same_label]
    scale_test = _same_stated_scale if _SCALED_TABLE.search(span) else _same_scale
    for quantity in claimed:
        if same := _with_figure(quantity, near) or _with_figure(quantity, _index(span)):
            rival = _rival(quantity, same, [scale_test, *tests])
        else:
            rival = _other_amount(quantity, near, span)
        if rival:
            return f"the claim says {quantity.written} where the span says {rival.written}"
    return None


def _by_value(found: Iterable[Quantity]) -> _Index:
    index: _Index = {}
    for quantity in dict.fromkeys(found):
        for value in {quantity.figure, quantity.amount}:
            index.setdefault(value, []).append(quantity)
    return index


@lru_cache(maxsize=16)
def _index(span: str) -> _Index:
    return _by_value(quantities(span))


def _with_figure(quantity: Quantity, index: _Index) -> list[Quantity]:
    return index.get(quantity.figure, []) + index.get(quantity.amount, [])


def _rival(quantity: Quantity, same: list[Quantity], tests: Sequence[_Test]) -> Quantity | None:
    """One that disagrees, unless one that agrees is left after every test."""
    for test in tests:
        outcomes = [test(quantity, other) for other in same]
        if False in outcomes and True not in outcomes:
            return same[outcomes.index(False)]
        same = [other for other, agrees in zip(same, outcomes, strict=True) if agrees is not False]
    return None


def _other_amount(quantity: Quantity, near: _Index, span: str) -> Quantity | None:
    """A figure may be absent, but not replaced by another of the same dimension."""
    is_loose = quantity.bound and not quantity.in_digits
    if is_loose or not quantity.units or any(_converts(quantity, q) for q in quantities(span)):
        return None
    dimensions = {unit.dimension for unit in quantity.units}
    found = chain.from_iterable(near.values())
    return next((q for q in found if any(unit.dimension in dimensions for unit in q.units)), None)


def _converts(one: Quantity, other: Quantity) -> bool:
    return any(
        math.isclose(one.amount * a.size, other.amount * b.size, rel_tol=_CONVERSION_SLACK)
        for a in one.units
        for b in other.units
        if a.dimension == b.dimension and a != b
    )


def _same_scale(one: Quantity, other: Quantity) -> bool | None:
    if math.isclose(one.amount, other.amount):
        return True
    # A bare "5m" may be five million.
    short, full = sorted((one, other), key=lambda quantity: quantity.scale)
    return None if full.scale == 10**6 and re.search(r"\d[mM]\b", short.written) else False


def _same_stated_scale(one: Quantity, other: Quantity) -> bool | None:
    return None if other.scale == 1 else _same_scale(one, other)


def _same_sign(one: Quantity, other: Quantity) -> bool | None:
    return one.sign == other.sign if one.sign and other.sign else None


def _same_bound(one: Quantity, other: Quantity) -> bool | None:
    return one.bound == other.bound if one.bound and other.bound else None


def _same_unit(one: Quantity, other: Quantity) -> bool | None:
    return _share(one.units, other.units) if one.amount == other.amount else None


def _same_rate(one: Quantity, other: Quantity) -> bool | None:
    return _share(one.per, other.per)


def _same_label(one: Quantity, other: Quantity) -> bool | None:
    is_label = one.decimals and other.decimals and (one.is_label or other.is_label)
    return one.decimals == other.decimals if is_label else None


def _share(one: frozenset[Unit], other: frozenset[Unit]) -> bool | None:
    return bool(one & other) if one and other else None
