"""How the values that two shapes allow differ, apart from their members."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from proofaudit.model.contracts.description import Bound, ValueShape
from proofaudit.model.spelling import listing

Found = Iterator[tuple[str, str]]
"""Rules, each with what happened in words."""

_SCALARS = ("integer", "number", "boolean")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
# Each holds all the values of those before it.
_FORMATS = (
    ("int8", "int16", "int32", "int64", "bigint"),
    ("float", "double"),
    ("uri", "uri-reference"),
)
_FORMATS_OF_DISPLAY = ("password",)


def is_anything(shape: ValueShape) -> bool:
    limits = shape.members or shape.bounds or shape.constraints or shape.alternatives
    return not (shape.type or limits or shape.values is not None or shape.unread)


def type_rule(old: ValueShape, new: ValueShape, is_text: bool) -> str | None:
    """With `is_text`, values travel as text, so that a string holds any number."""

    def holds(wide: str, narrow: str) -> bool:
        as_text = is_text and wide == "string" and narrow in _SCALARS
        return not wide or narrow == "nothing" or (wide, narrow) == ("number", "integer") or as_text

    if old.type == new.type:
        return None
    if old.values is not None and new.values is not None and not (old.type and new.type):
        return None
    if holds(new.type, old.type):
        return "type-widened"
    return "type-narrowed" if holds(old.type, new.type) else "type-changed"


def document_rule(old: ValueShape, new: ValueShape) -> str | None:
    """Text with no limit holds every document that an object or a list describes."""

    def holds(text: ValueShape, document: ValueShape) -> bool:
        is_limited = text.values is not None or text.bounds
        is_free = not is_limited and text.constraints in ({}, {"format": "binary"})
        return text.type == "string" and is_free and document.type in ("object", "array")

    return "type-widened" if holds(new, old) else "type-narrowed" if holds(old, new) else None


def type_name(shape: ValueShape) -> str:
    is_named = shape.type in ("message", "enum")
    return f"{shape.type} {shape.name}".strip() if is_named else shape.type or "any"


def value_changes(old: ValueShape, new: ValueShape) -> Found:
    if old.values != new.values:
        yield from _enumeration(old.values, new.values)
    if old.bounds != new.bounds:
        for keyword in sorted({*old.bounds, *new.bounds}):
            yield from _bound(keyword, old, new)
    if old.constraints != new.constraints:
        for keyword in sorted({*old.constraints, *new.constraints}):
            then, now = (x.constraints.get(keyword, "") for x in (old, new))
            if keyword == "format":
                then, now = ("" if x in _FORMATS_OF_DISPLAY else x for x in (then, now))
            if keyword == "discriminator" and then != now:
                yield _discriminator_rule(old, new), described(keyword, then, now)
            # A format belongs to its type, whose change is reported.
            elif then != now and (keyword != "format" or old.type == new.type or not then):
                yield _constraint_rule(keyword, then, now), described(keyword, then, now)
    if old.reserved != new.reserved or old.reserved_names != new.reserved_names:
        lost = [x for x in old.reserved_names if x not in new.reserved_names]
        ranges = (x for x in old.reserved if not is_reserved(new, *x))
        if lost := lost + [f"{a} to {b}" if a < b else str(a) for a, b in ranges]:
            yield "reservation-dropped", f"no longer reserves {listing(lost)}"


def described(name: str, then: object, now: object) -> str:
    if then and now:
        return f"{name} changed from {then} to {now}"
    return f"{name} set to {now}" if now else f"{name} removed (was {then})"


def is_reserved(shape: ValueShape, first: int, last: int) -> bool:
    for start, end in shape.reserved:
        if start <= first <= end:
            first = end + 1
    return first > last


def _enumeration(old: tuple[str, ...] | None, new: tuple[str, ...] | None) -> Found:
    if old is None or new is None:
        rule, verb = ("values-removed", "now") if old is None else ("values-added", "no longer")
        yield rule, f"{verb} limited to {listing(old or new or ())}"
        return
    if removed := sorted(set(old) - set(new)):
        yield "values-removed", f"can no longer be {listing(removed)}"
    if added := sorted(set(new) - set(old)):
        yield "values-added", f"can now be {listing(added)}"


def _bound(keyword: str, old: ValueShape, new: ValueShape) -> Found:
    def tightness(bound: Bound | None, shape: ValueShape) -> tuple[Decimal, bool]:
        if bound is None:
            return Decimal("-Infinity"), False
        value = Decimal(bound.value)
        value = value if keyword.startswith("min") else value.copy_negate()
        if bound.exclusive and shape.type == "integer" and abs(value.adjusted()) < 25:
            return Decimal(math.floor(value) + 1), False
        return value, bound.exclusive

    then, now = old.bounds.get(keyword), new.bounds.get(keyword)
    before, after = tightness(then, old), tightness(now, new)
    tighter, looser = (now, old) if after > before else (then, new)
    if before != after and not _all_meet(looser, keyword, tighter):
        rule = "constraint-tightened" if after > before else "constraint-loosened"
        yield rule, described(keyword, then, now)


def _all_meet(shape: ValueShape, keyword: str, bound: Bound | None) -> bool:
    """A bound rules nothing out of an enumeration whose values all meet it."""
    if not (shape.values and bound):
        return False
    if shape.type == "string" and keyword.endswith("Length"):
        sizes = [Decimal(len(x)) for x in shape.values]
    elif keyword in ("minimum", "maximum") and all(map(_PLAIN_NUMBER.fullmatch, shape.values)):
        sizes = [Decimal(x) for x in shape.values]
    else:
        return False
    limit, is_least = Decimal(bound.value), keyword.startswith("min")
    nearest = min(sizes) if is_least else max(sizes)
    return not bound.exclusive if nearest == limit else (nearest > limit) == is_least


def _discriminator_rule(old: ValueShape, new: ValueShape) -> str:
    before, after = (x.constraints.get("discriminator", "") for x in (old, new))
    if not (before and after):
        return "annotation-changed"
    then, now = (set(x.split(" and ")) for x in (before, after))
    if then < now or now < then:
        return "values-added" if then < now else "values-removed"
    # With no mapping the name is the value, but many a provider never sends it.
    field = before.partition("=")[0]
    is_implied = (before, after) == (f"{field}={old.name}", f"{field}={new.name}")
    return "subtype-renamed" if is_implied else "discriminator-changed"


def _constraint_rule(keyword: str, then: str, now: str) -> str:
    if keyword == "additionalProperties":
        return "object-closed" if now else "object-opened"
    if keyword == "json_format":
        return "json-support-dropped" if now else "annotation-changed"
    if _is_within(keyword, then, now):
        return "constraint-loosened"
    if _is_within(keyword, now, then):
        return "constraint-tightened"
    return "pattern-changed" if keyword == "pattern" else "constraint-changed"


def _is_within(keyword: str, narrow: str, wide: str) -> bool:
    if not (narrow and wide):
        return not wide
    if keyword == "multipleOf" and len(narrow + wide) < 40 and "e" not in (narrow + wide).lower():
        try:
            return Fraction(narrow) % Fraction(wide) == 0
        except (ValueError, ZeroDivisionError):
            return False
    if keyword == "format":
        return any(narrow in x and wide in x[x.index(narrow) :] for x in _FORMATS)
    if keyword == "pattern" and wide in (".*", "^.*$", "^.*", ".*$"):
        return True
    return set(wide.split(" and ")) < set(narrow.split(" and "))
