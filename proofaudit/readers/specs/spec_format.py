"""The seam for requirement formats."""

import importlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from proofaudit.model.code import Role
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Finding
from proofaudit.model.location import Location
from proofaudit.model.requirement import Direction, LinkKind, Requirement, Spec
from proofaudit.readers.io.seams import module_names
from proofaudit.readers.specs.spec_tree import SpecTree

_PACKAGE = "proofaudit.readers.specs.formats"


class ToolRule(StrEnum):
    """What a format's own tool demands, beyond sound links. One check reports each."""

    STAMPS = "stamps"
    REVISIONS = "revisions"
    NEEDS = "needs"
    EXPORT = "export"


@dataclass(frozen=True, slots=True)
class CodeReference:
    """A format's own link between an item and a file: a tag in it, or an entry that names it."""

    item: str
    path: str
    line: int = 1
    reach: Literal["file", "type", "nearest", "lines"] = "file"
    """The whole file, the class or the declaration at `line`, or all from there to `end_line`."""
    end_line: int = 0
    symbol: str = ""
    """A declaration, by name."""
    role: Role | None = None
    """None where the place decides."""
    column: int = 0
    starts_comment: bool = False
    """It counts only at the start of a comment's line."""
    entry: Location | None = None
    """Where the item names the file; None for a tag."""
    problem: str = ""
    """Why it leads nowhere, if the format knows already."""


@dataclass(slots=True)
class SpecReading:
    """What was found, what was broken, and what could not be looked at."""

    items: list[Requirement] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """The paths of files that could not be read, by the id that each likely holds."""
    link_kinds: dict[LinkKind, Direction] = field(default_factory=dict)
    """The format's own kinds of link, and where each leads. proof.yaml may say otherwise."""
    unsure_kinds: tuple[str, ...] = ()
    """Kinds that some projects use to lead up, and others for cross-references."""
    levels: list[Spec] = field(default_factory=list)
    """Where the files say what the levels are, they stand in for the format's specs."""
    documents: set[str] = field(default_factory=set)
    """The format's files, which are no source code."""
    references: Callable[[], Iterable[CodeReference]] = tuple
    findings: defaultdict[ToolRule, list[Finding]] = field(
        default_factory=lambda: defaultdict(list)
    )
    examined: Counter[ToolRule] = field(default_factory=Counter)


class SpecFormat(Struct, frozen=True):
    title: str
    read: Callable[[SpecTree, Sequence[Spec]], SpecReading]
    """Gets all specs of its format at once, since they may nest or name each other."""
    recognise: Callable[[SpecTree], Iterable[Spec]] = lambda tree: ()
    """The specs that `proof init` writes for these files."""
    closing: str = "close it"
    """What retires an item in its own file, as in "set `active: false`"."""
    identity: Callable[[str], object] = str
    """Equal for all ids that stand for one item, such as its revisions."""
    endings: tuple[str, ...] = ("",)
    """Of the files that its items come from. No others are fetched to read an old commit."""
    earlier: Callable[[SpecTree, SpecTree, Spec, tuple[str, ...]], Mapping[str, str | None]] = (
        lambda today, then, spec, endings: {}
    )
    """What its generated files held at a commit that lacks them; None where nothing can tell."""


def format_names() -> list[str]:
    """As `format:` in proof.yaml has them."""
    return [name.replace("_", "-") for name in module_names(_PACKAGE)]


def endings_of(specs: Iterable[Spec]) -> tuple[str, ...]:
    return tuple({ending for spec in specs for ending in spec_format(spec.format).endings})


def spec_format(name: str) -> SpecFormat:
    """Loads that format alone."""
    module = importlib.import_module(f"{_PACKAGE}.{name.replace('-', '_')}")
    return next(value for value in vars(module).values() if isinstance(value, SpecFormat))
