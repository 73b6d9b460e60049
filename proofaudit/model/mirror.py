"""A rewrite as proof.yaml declares it."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class CaseFiles:
    """Where each side's outputs are, and what does not count when they are compared."""

    old: str
    new: str
    ignore_paths: tuple[tuple[str, ...], ...] = ()
    """Each as its steps, where `*` is any one step and `**` any number of them."""
    ignore_patterns: tuple[str, ...] = ()
    tolerance: Decimal = Decimal(0)
    relative_tolerance: Decimal = Decimal(0)


@dataclass(frozen=True, slots=True)
class Mirror:
    name: str
    old: str
    new: str
    """With `old`, the names of components."""
    cases: CaseFiles | None = None
