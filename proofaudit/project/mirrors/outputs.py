"""Compares two outputs as data."""

import json
import os
import re
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from proofaudit.model.mirror import CaseFiles
from proofaudit.model.spelling import cut
from proofaudit.readers.mirrors.cases import RecordedCase
from proofaudit.readers.mirrors.layout import short_digest

_Paths = frozenset[tuple[str, ...]]

_LEFT_OUT = "…"
_ABSENT: Any = object()
# Not the parts of `1.2.3`, nor of a word.
_NUMBER = re.compile(r"(?<![\w.])(-?\d{1,40}(?:\.\d{1,40})?(?:[eE][-+]?\d{1,3})?)(?!\w|\.\d)")
_ARITHMETIC = Context(prec=60, traps=[])
_SHOWN, _BEFORE = 100, 30


class OutputDifference(NamedTuple):
    where: str
    old: str
    new: str


class OutputComparer:
    def __init__(self, rules: CaseFiles) -> None:
        self._rules = rules
        self._paths = frozenset(rules.ignore_paths)
        self._patterns = [re.compile(pattern) for pattern in rules.ignore_patterns]
        self._is_tolerant = bool(rules.tolerance or rules.relative_tolerance)

    # Implements: SW-REQ-774
    def first_difference(self, old: RecordedCase, new: RecordedCase) -> OutputDifference | None:
        if old.exit != new.exit:
            return OutputDifference("exit status", str(old.exit), str(new.exit))
        if old.text == new.text:
            return None
        first, second = self._kept(old), self._kept(new)
        if self._is_tolerant and type(first) is type(second) is str:
            return self._in_text(first, second)
        return self._between(first, second, "output")

    def digest(self, case: RecordedCase) -> str:
        """Of what counts, so that an accepted difference outlasts a new time stamp."""
        return short_digest(f"{case.exit} {case.error} {_as_json(self._kept(case))}")

    def _kept(self, case: RecordedCase) -> Any:
        return self._without(case.output(), self._paths)

    def _without(self, value: Any, paths: _Paths) -> Any:
        if isinstance(value, str):
            for pattern in self._patterns:
                value = pattern.sub(_LEFT_OUT, value)
            return value
        if not (paths or self._patterns) or not isinstance(value, dict | list):
            return value
        kept = {}
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            if () not in (below := _below(paths, str(step))):
                kept[step] = self._without(member, below)
        return (
            kept if isinstance(value, dict) else [kept.get(x, _LEFT_OUT) for x in range(len(value))]
        )

    def _between(self, old: Any, new: Any, where: str) -> OutputDifference | None:
        if type(old) is type(new) is dict:
            for key in {**old, **new}:
                inside = f"{where}.{key}"
                if found := self._between(old.get(key, _ABSENT), new.get(key, _ABSENT), inside):
                    return found
            return None
        if type(old) is type(new) is list:
            for index in range(max(len(old), len(new))):
                first, second = (x[index] if index < len(x) else _ABSENT for x in (old, new))
                if found := self._between(first, second, f"{where}[{index}]"):
                    return found
            return None
        if type(old) is type(new) is str:
            if old == new:
                return None
            shared = _shared_length(old, new)
            return _at(old, new, shared, shared, where)
        # By type, since `true` would equal 1.
        are_numbers = type(old) in (int, Decimal) and type(new) in (int, Decimal)
        if self._is_close(Decimal(old), Decimal(new)) if are_numbers else old is new:
            return None
        return OutputDifference(where, _shown(old), _shown(new))

    def _in_text(self, old: str, new: str) -> OutputDifference | None:
        """A program that prints text prints its numbers in it."""
        offsets = [0, 0]
        for index, pair in enumerate(zip(_NUMBER.split(old), _NUMBER.split(new), strict=False)):
            if not (self._is_close(*map(Decimal, pair)) if index % 2 else pair[0] == pair[1]):
                shared = 0 if index % 2 else _shared_length(*pair)
                return _at(old, new, offsets[0] + shared, offsets[1] + shared, "output")
            offsets = [offsets[0] + len(pair[0]), offsets[1] + len(pair[1])]
        is_whole = offsets == [len(old), len(new)]
        return None if is_whole else _at(old, new, offsets[0], offsets[1], "output")

    def _is_close(self, old: Decimal, new: Decimal) -> bool:
        if old == new or not (old.is_finite() and new.is_finite() and self._is_tolerant):
            return old == new or (old.is_nan() and new.is_nan())
        size = max(old.copy_abs(), new.copy_abs())
        allowed = max(
            self._rules.tolerance, _ARITHMETIC.multiply(self._rules.relative_tolerance, size)
        )
        return allowed.is_finite() and _ARITHMETIC.subtract(old, new).copy_abs() <= allowed


@lru_cache(4096)
def _below(paths: _Paths, step: str) -> _Paths:
    """What is left of each path after one step down."""
    rests: set[tuple[str, ...]] = set()
    for path in paths:
        if path[0] == "**":
            rests.add(path)
            rests |= _below(frozenset([path[1:]]), step) if path[1:] else {()}
        elif path[0] in ("*", step):
            rests.add(path[1:])
    return frozenset(rests)


def _shared_length(old: str, new: str) -> int:
    return len(os.path.commonprefix([old, new]))  # noqa: RUF071


def _at(old: str, new: str, old_offset: int, new_offset: int, where: str) -> OutputDifference:
    def around(text: str, offset: int) -> str:
        start = max(0, offset - _BEFORE)
        shown = json.dumps(text[start : start + _SHOWN], ensure_ascii=False)
        return f"{'…' * bool(start)}{shown}{'…' * (len(text) > start + _SHOWN)}"

    if "\n" in old or len(old) > _SHOWN:
        line = old.count("\n", 0, old_offset) + 1
        column = old_offset - old.rfind("\n", 0, old_offset)
        where += f", line {line}, column {column}"
    return OutputDifference(where, around(old, old_offset), around(new, new_offset))


def _shown(value: Any) -> str:
    return "nothing" if value is _ABSENT else cut(_as_json(value), _SHOWN)


def _as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_json(x)}: {_as_json(value[x])}" for x in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_as_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)
