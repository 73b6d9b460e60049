"""A loaded project: what every check and command reads."""

import functools
import re
import shlex
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from proofaudit.model.config import FLAGS, Config
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.fault import Fault
from proofaudit.model.location import KeyPath, Location
from proofaudit.model.requirement import DIRECTIONS, Direction, Link, LinkKind, Requirement
from proofaudit.model.spelling import IdFinder
from proofaudit.readers.git.listing import Checkout
from proofaudit.readers.git.repository import Git
from proofaudit.readers.git.workspace import MAX_TEXT_BYTES as MAX_TEXT_BYTES
from proofaudit.readers.git.workspace import Workspace
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import decode
from proofaudit.readers.specs.issue_records import IssueRecords, read_issue_records
from proofaudit.readers.specs.spec_format import SpecReading
from proofaudit.readers.yaml.positions import Positions

if TYPE_CHECKING:
    import networkx as nx

    from proofaudit.graph.trace_graph import TraceGraph

T = TypeVar("T")


class Surroundings(Protocol):
    """The other repositories that a project names. They are read when first asked for."""

    def items(self, home: "Project") -> Mapping[str, Requirement]: ...

    def link_kinds(self, home: "Project") -> Mapping[LinkKind, Direction]: ...

    def holder(self, home: "Project", path: str) -> tuple["Project", str]: ...

    def why_unseen(self, home: "Project", identifier: str) -> str: ...

    def way_to(self, home: "Project", name: str) -> str: ...


@dataclass(eq=False, repr=False)
class Project:
    root: Path
    config: Config
    requirements: Mapping[str, Requirement]
    """By id, in id order."""
    links: tuple[Link, ...]
    """Every link as written, those that dangle too."""
    faults: tuple[Fault, ...]
    unreadable: Mapping[str, str]
    """The paths of requirement files that could not be read, by the id in their names."""
    cache: Cache
    test_reports: tuple[str, ...] = ()
    """Absolute paths or globs that take the place of `checks.test_results.report_path`."""
    link_kinds: Mapping[LinkKind, Direction] = field(default_factory=DIRECTIONS.copy)
    readings: tuple[SpecReading, ...] = ()
    """What each format found, with its links to code and its own tool's findings."""
    surroundings: Surroundings | None = None
    """None if it names no `repositories`, or is itself a guest."""
    is_guest: bool = False
    """It is read as one of another project's `repositories`."""
    _facts: dict[object, Any] = field(default_factory=dict, init=False)

    @cached_property
    def live(self) -> tuple[Requirement, ...]:
        return tuple(r for r in self.requirements.values() if r.is_live)

    @cached_property
    def issue_records(self) -> IssueRecords:
        return read_issue_records(self.root, self.cache, self.requirements)

    @cached_property
    def own_items(self) -> Mapping[str, Requirement]:
        """`requirements`, then the known issues, risks and problem reports that affect them."""
        return {**self.requirements, **self.issue_records.items}

    @cached_property
    def other_items(self) -> Mapping[str, Requirement]:
        """The requirements of other repositories, each as `repository#ID`."""
        return self.surroundings.items(self) if self.surroundings else {}

    @cached_property
    def items(self) -> Mapping[str, Requirement]:
        return {**self.own_items, **self.other_items} if self.other_items else self.own_items

    def is_unseen(self, identifier: str) -> bool:
        """It may well exist, in a file or a repository that could not be read."""
        around = self.surroundings
        return identifier in self.unreadable or bool(around and around.why_unseen(self, identifier))

    def holder_of(self, path: str) -> tuple["Project", str]:
        """The project that a file belongs to, and its path there."""
        return self.surroundings.holder(self, path) if self.surroundings else (self, path)

    # Implements: SW-REQ-797
    def requirement(self, identifier: str) -> Requirement:
        """The requirement that a user named, or a ProofError that says why not."""
        if found := self.requirements.get(identifier):
            return found
        if path := self.unreadable.get(identifier):
            raise ProofError(f"{path} cannot be read; run `proof validate`")
        if (around := self.surroundings) and (theirs := self.other_items.get(identifier)):
            way = shlex.quote(around.way_to(self, theirs.repository))
            raise ProofError(
                f"{identifier} belongs to the repository {theirs.repository}, which is only read "
                f"here. Run the command with `-C {way}`, for {identifier.partition('#')[2]}."
            )
        if around and (cause := around.why_unseen(self, identifier)):
            raise ProofError(cause)
        likely = self.likely_id(identifier)
        hint = f"; did you mean {likely}?" if likely else ""
        raise ProofError(f"there is no requirement {identifier}{hint}")

    def link_target(self, identifier: str) -> Requirement:
        """Like `requirement`, for one that is only read or linked to: it may be another's."""
        return self.other_items.get(identifier) or self.requirement(identifier)

    def item(self, identifier: str) -> Requirement:
        """Like `link_target`, for a command that can also show a known issue and its kin."""
        return self.items.get(identifier) or self.requirement(identifier)

    def likely_id(self, typed: str) -> str | None:
        return self._id_finder.likely(typed)

    @cached_property
    def trace(self) -> "TraceGraph":
        """The items and their links. `api.trace_graph` adds code, tests and calls."""
        from proofaudit.graph.trace_graph import TraceGraph

        records = self.issue_records.items
        more = [x for item in (*records.values(), *self.other_items.values()) for x in item.links]
        theirs = self.surroundings.link_kinds(self) if self.surroundings else {}
        return TraceGraph(self.items, (*self.links, *more), {**theirs, **self.link_kinds}, records)

    def parents(self, identifier: str) -> list[str]:
        return self.trace.parents(identifier)

    def children(self, identifier: str) -> list[str]:
        return self.trace.children(identifier)

    def links_to(self, identifier: str) -> list[Link]:
        return self.trace.links_to(identifier)

    def live_replacement(self, identifier: str) -> str | None:
        """The live requirement at the end of a chain of replacements."""
        return self.trace.live_replacement(identifier)

    @cached_property
    def graph(self) -> "nx.MultiDiGraph[str]":
        """A node for each requirement, and an edge keyed by its kind for each sound link."""
        return self.trace.network_of(self.requirements)

    @cached_property
    def workspace(self) -> Workspace:
        return Workspace(self.root)

    @cached_property
    def git(self) -> Git | None:
        return self.workspace.git

    @cached_property
    def checkout(self) -> Checkout:
        return self.workspace.checkout

    @cached_property
    def files(self) -> tuple[str, ...]:
        """Sorted paths of what git would track, outside nested projects and named repositories."""
        files, theirs = self.workspace.files, tuple(f"{x.path}/" for x in self.config.repositories)
        return tuple(path for path in files if not path.startswith(theirs)) if theirs else files

    @contextmanager
    def listing_files(self) -> Iterator[None]:
        """Lets git work out `files` on another core while the block runs."""

        def ask() -> object:
            # Whoever needs the files will meet the same error, and report it.
            with suppress(ProofError):
                return self.files
            return None

        thread = threading.Thread(target=ask, daemon=True)
        thread.start()
        yield
        thread.join()

    def read_text(self, path: str) -> str:
        """The text of a file of the project, or an InputError."""
        holder, own = self.holder_of(path)
        return decode(holder.workspace.read(own), path, legacy=True).text

    def locate(self, location: Location) -> Location:
        """The same place, with the line of its key path worked out."""
        if not location.keys:
            return location
        try:
            return Location(location.path, self._positions(location.path).line_of(location.keys))
        except InputError:
            return Location(location.path, location.line)

    def options(self, check_id: str) -> Mapping[str, Any]:
        """`checks.<check_id>` of proof.yaml. Scalars are text."""
        settings = self.config.checks.get(check_id)
        return settings.options if settings else {}

    def flag(self, check_id: str, option: str, default: bool = False) -> bool:
        value = self.options(check_id).get(option)
        word = str(value).strip().lower()
        if value is not None and word not in FLAGS:
            raise self.config_error(("checks", check_id, option), "must be true or false")
        return FLAGS.get(word, default)

    def percentage(self, keys: KeyPath, value: object) -> float:
        """A value that stands at `keys` in proof.yaml, as a number up to 100. None is 100."""
        text = "100" if value is None else str(value).strip()
        number = text.removesuffix("%").rstrip()
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", number) or float(number) > 100:
            raise self.config_error(keys, "must be a percentage from 0 to 100")
        if 0 < float(number) <= 1 and "%" not in text:
            meant = f"write `{100 * float(number):g}%`, or `{number}%` if you mean that"
            raise self.config_error(keys, f"is a percentage, not a share: {meant}")
        return float(number)

    def config_error(self, keys: KeyPath, cause: str) -> InputError:
        """An error at `keys` under `project:` in proof.yaml."""
        line = self.locate(Location(self.config.path, keys=("project", *keys))).line
        return InputError(self.config.path, line, f"`{'.'.join(map(str, keys))}` {cause}")

    @cached_property
    def _id_finder(self) -> IdFinder:
        return IdFinder((*self.requirements, *self.other_items))

    @cached_property
    def _positions(self) -> Callable[[str], Positions]:
        return functools.lru_cache(64)(lambda path: Positions(self.read_text(path), path))


def fact(compute: Callable[[Project], T]) -> Callable[[Project], T]:
    """Decorates a function of a project, so that it runs once and only if something asks."""

    @functools.wraps(compute)
    def remembered(project: Project) -> T:
        if compute not in project._facts:
            project._facts[compute] = compute(project)
        return cast(T, project._facts[compute])

    return remembered
