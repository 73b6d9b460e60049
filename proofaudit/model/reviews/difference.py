"""How two versions of a text, or of a requirement's fields, differ."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from proofaudit.model.reviews.authored import authored_fields
from proofaudit.model.reviews.fingerprint import canonical_fields, unwrapped

_CONTEXT = 2
_LONG_LINE = 160
_SENTENCE_GAP = re.compile(r"(?<=[.;!?]) ")
# difflib is quadratic at worst; past this many lines, the changed stretch is shown whole.
_MAX_MATCHED = 2_000


@dataclass(frozen=True, slots=True)
class FieldChange:
    field: str
    old: Any
    """None if it was empty or absent."""
    new: Any


def field_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[FieldChange]:
    """Empty exactly when the two have one fingerprint."""
    before, after = canonical_fields(old), canonical_fields(new)
    names = [name for name in after | before if before.get(name) != after.get(name)]
    typed = [authored_fields(old), authored_fields(new)] if names else []
    return [FieldChange(name, typed[0].get(name), typed[1].get(name)) for name in names]


def field_diff(changes: Sequence[FieldChange]) -> list[str]:
    """Each field's name, then its lines marked `-`, `+` or with a space."""
    lines = []
    for change in changes:
        old, new = (list(_lines(value)) for value in (change.old, change.new))
        lines += [f"@@ {change.field}", *line_diff(old, new)]
    return lines


def line_diff(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Lines marked `-`, `+` or with a space, and `...` between stretches."""
    head = _shared_length(old, new)
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    if head == len(old) == len(new):
        return []
    start, spare = max(0, head - _CONTEXT), max(0, tail - _CONTEXT)
    if max(len(old), len(new)) - head - tail > _MAX_MATCHED:
        gone, come = old[head : len(old) - tail], new[head : len(new) - tail]
        return [*(f"-{line}" for line in gone), *(f"+{line}" for line in come)]
    old, new = old[start : len(old) - spare], new[start : len(new) - spare]
    marked = list(difflib.unified_diff(old, new, n=_CONTEXT, lineterm=""))[3:]
    return [" ..." if line.startswith("@@") else line for line in marked]


def _shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _lines(value: Any, label: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        # In one order, so that moved keys show no difference.
        for key in sorted(value, key=lambda key: (key != "id", key)):
            yield from _lines(value[key], f"{label}{key}: ")
    elif isinstance(value, list):
        for item in value:
            yield from _lines(item, label)
    elif value:
        text = unwrapped(value)
        # A sentence a line, so that a small change in a paragraph stands out.
        first, *rest = _SENTENCE_GAP.split(text) if len(text) > _LONG_LINE else [text]
        yield label + first
        yield from (f"  {sentence}" for sentence in rest)
