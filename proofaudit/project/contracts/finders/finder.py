"""What a finder of boundaries is, and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.project.project import Project


class Crossing(NamedTuple):
    caller: str
    callee: str
    site: Site


@dataclass(slots=True)
class Sweep:
    """What one finder found, what was broken, and what it could not follow."""

    crossings: list[Crossing] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)
    unfollowed: list[Unfollowed] = field(default_factory=list)
    read: set[str] = field(default_factory=set)
    """The paths that it examined."""


@dataclass(frozen=True, slots=True)
class BoundaryFinder:
    kind: str
    """The `kind` of its sites."""
    sweep: Callable[[Project], Sweep]
