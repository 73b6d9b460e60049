"""One other repository, and how its ids, paths and components look from the home project."""

import posixpath
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.project import Project

HOME = ""
"""Stands for the home project among the names of repositories."""


class _Placed(Protocol):
    @property
    def location(self) -> Location: ...


PlacedT = TypeVar("PlacedT", bound=_Placed)


class OtherRepository(Struct, eq=False):
    name: str
    way: str
    """From the home project to its folder, such as `../billing`."""
    entry: Location
    """Where it is named."""
    project: Project
    """On its own: it follows no `repositories`, and its plug-ins are never loaded."""
    names: dict[str, str] = {}
    """For each name that it may give a repository, the one that the home project uses."""
    is_as_today: bool = False
    """Beside an earlier commit of the home project: nothing says what it held then."""

    def id(self, typed: str) -> str:
        """An id as it is written there."""
        repository, mark, identifier = typed.partition("#")
        if not mark or repository not in self.names or typed in self.project.requirements:
            return f"{self.name}#{typed}"
        name = self.names[repository]
        return identifier if name == HOME else f"{name}#{identifier}"

    def path(self, own: str) -> str:
        return posixpath.normpath(posixpath.join(self.way, own))

    def own_path(self, path: str) -> str | None:
        """The reverse of `path`; None for a file that is not its own."""
        rest = path.removeprefix(f"{self.way}/")
        return None if rest == path or rest.startswith("../") else rest

    def place(self, own: Location) -> Location:
        return replace(own, path=self.path(own.path))

    def moved(self, record: PlacedT) -> PlacedT:
        """A dataclass with its `location` as seen from home."""
        original: Any = record
        moved: PlacedT = replace(original, location=self.place(record.location))
        return moved

    def fault(self, own: InputError) -> InputError:
        return InputError(self.path(own.path), own.line, own.cause)
