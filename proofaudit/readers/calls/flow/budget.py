"""Keeps the following of a value from going in circles, too deep or on for too long."""

from collections.abc import Iterator
from contextlib import contextmanager

_MAX_DEPTH = 60
_MAX_STEPS = 2000
_MAX_NESTED_SEARCHES = 3


class StepBudget:
    """`with budget.visiting(thing) as may:` Where it may not, the value is simply not known."""

    def __init__(self, total: int) -> None:
        self.left = total
        """Steps for all questions together."""
        self._searches = 0
        self._active: list[int] = []
        self._depth = self._steps = self._next = 0

    def visiting(self, thing: object) -> "StepBudget":
        self._next = id(thing)
        return self

    def __enter__(self) -> bool:
        self._steps = self._steps + 1 if self._active else 0
        self._depth += 1
        self.left -= 1
        is_new = self._next not in self._active
        self._active.append(self._next)
        return is_new and self._depth < _MAX_DEPTH and self._steps < _MAX_STEPS and self.left > 0

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        self._active.pop()

    @property
    def may_search(self) -> bool:
        """Telling who calls one function can lead to asking that of every other."""
        return self._searches < _MAX_NESTED_SEARCHES and self.left > 0

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For an answer that is kept, and so must not depend on what else is being asked."""
        state, self._active = (self._active, self._steps), []
        self._searches += 1
        try:
            yield
        finally:
            self._searches -= 1
            self._active, self._steps = state
