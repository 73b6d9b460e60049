"""The seam for requirement formats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofaudit.model.fault import Fault
from proofaudit.model.requirement import Direction, LinkKind, Requirement, Spec
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.seams import members


@dataclass(slots=True)
class SpecReading:
    """What was found, what was broken, and what could not be looked at."""

    items: list[Requirement] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """The paths of files that could not be read, by the id that each likely holds."""
    link_kinds: dict[LinkKind, Direction] = field(default_factory=dict)
    """The format's own kinds of link, and where each leads. proof.yaml may say otherwise."""


@dataclass(frozen=True, slots=True)
class SpecFormat:
    name: str
    """As `format:` in proof.yaml has it."""
    read: Callable[[Path, Sequence[Spec], Cache], SpecReading]
    """Gets all specs of its format at once, since they may nest or name each other."""


def spec_formats() -> dict[str, SpecFormat]:
    return {x.name: x for x in members("proofaudit.readers.specs.formats", SpecFormat)}
