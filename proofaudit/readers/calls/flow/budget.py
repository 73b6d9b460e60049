"""Keeps the following of a value from going in circles, too deep or on for too long."""

from collections.abc import Iterator
from contextlib import contextmanager

_MAX_DEPTH = 60
_MAX_STEPS = 4000


class StepBudget:
    """`with budget.visiting(thing) as may:` Where it may not, the value is simply not known."""

    def __init__(self) -> None:
        self._active: list[int] = []
        self._depth = self._steps = self._next = 0

    def visiting(self, thing: object) -> "StepBudget":
        self._next = id(thing)
        return self

    def __enter__(self) -> bool:
        self._steps = self._steps + 1 if self._active else 0
        self._depth += 1
        is_new = self._next not in self._active
        self._active.append(self._next)
        return is_new and self._depth < _MAX_DEPTH and self._steps < _MAX_STEPS

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        self._active.pop()

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For an answer that is kept, and so must not depend on what else is being asked."""
        state, self._active = (self._active, self._steps), []
        try:
            yield
        finally:
            self._active, self._steps = state
