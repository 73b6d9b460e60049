"""What a finder of boundaries is, and what it gives."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.project.project import Project


class Crossing(NamedTuple):
    caller: str
    callee: str
    site: Site


class Sweep(Struct):
    """What one finder found, what was broken, and what it could not follow."""

    crossings: list[Crossing] = []
    faults: list[InputError] = []
    unfollowed: list[Unfollowed] = []
    read: set[str] = set()
    """The paths that it examined."""


class BoundaryFinder(Struct, frozen=True):
    kind: str
    """The `kind` of its sites."""
    sweep: Callable[[Project], Sweep]
