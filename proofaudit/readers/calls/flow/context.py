"""Where an expression is read: in which file, and on behalf of which calls."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

from proofaudit.readers.calls.flow.codebase import SourceUnit
from proofaudit.readers.calls.sketch.records import CodeBinding, CodeCall, CodeScope, Term


@dataclass(slots=True)
class OpenReading:
    """One attempt to read an expression with some parameters left open. Scopes go by `id`."""

    open: Container[object]
    assumed: "dict[int, CallSite]" = field(default_factory=dict)
    """The one call that a function is taken to be reached from."""
    wanted: set[int] = field(default_factory=set)
    """The open functions whose parameters were asked for."""


class Vantage(NamedTuple):
    unit: SourceUnit
    entered: "tuple[tuple[CodeScope, CallSite], ...]" = ()
    """The functions whose results are being read, each with its call."""
    trial: OpenReading | None = None

    def to(self, unit: SourceUnit) -> "Vantage":
        return self if unit is self.unit else Vantage(unit, self.entered, self.trial)


class CallSite(NamedTuple):
    call: CodeCall
    at: Vantage


Found = tuple[Term, Vantage]
Held = tuple[CodeBinding, Vantage]
Definition = tuple[SourceUnit, CodeScope]
