"""Follows `repositories` from the home project, and on from each that it reaches."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from proofaudit.model.config import Config, NamedRepository
from proofaudit.model.errors import ProofError
from proofaudit.model.location import Location
from proofaudit.model.spelling import one_line
from proofaudit.project.project import Project
from proofaudit.project.repositories.absence import Absence, absence_of, is_checked_out, is_fixed
from proofaudit.project.repositories.member import HOME, OtherRepository
from proofaudit.project.repositories.undeclared import config_of
from proofaudit.readers.stored.config import config_name, read_config


class MissingRepository(Struct, frozen=True):
    name: str
    absence: Absence
    entry: Location
    """Where it is named."""

    def __str__(self) -> str:
        return f"the repository {self.name} {self.absence.cause}"


class Repositories(Struct, frozen=True):
    """By the name that each has in ids, the nearest first."""

    present: dict[str, OtherRepository] = {}
    missing: dict[str, MissingRepository] = {}


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Paths are followed from `home`, where the project lies today, even for an earlier commit."""

    home: Path
    read: Callable[[Path, Config], Project]
    stand_ins: Mapping[Path, Path] = field(default_factory=dict)
    """For a folder of today, the one that holds its files of that commit."""
    loaded: dict[tuple[Path, object], Project] = field(default_factory=dict)
    """Today's project and its bases share it, so that a checkout is read once."""
    is_earlier: bool = False

    def source_of(self, folder: Path) -> Path:
        if folder in self.stand_ins:
            return self.stand_ins[folder]
        around = (x for x in self.stand_ins if folder.is_relative_to(x))
        inner = (self.stand_ins[x] / folder.relative_to(x) for x in around)
        return next(filter(os.path.isdir, inner), folder)


def folder_of(root: Path, entry: NamedRepository) -> Path:
    return Path(os.path.realpath(root / entry.path))


class RepositorySearch:
    def __init__(self, home: Project, where: Whereabouts) -> None:
        self._home, self._where = home, where
        self._found = Repositories()
        self._names = {where.home: HOME}
        """By folder."""

    # Implements: SW-REQ-790
    def run(self) -> Repositories:
        waiting: list[tuple[OtherRepository | None, Path]] = [(None, self._where.home)]
        for namer, root in waiting:
            for entry in (namer.project if namer else self._home).config.repositories:
                folder = folder_of(root, entry)
                name = self._known(entry, folder) if namer else None
                if name is None:
                    name = self._add(entry, folder, namer)
                    if name in self._found.present:
                        waiting.append((self._found.present[name], folder))
                if namer:
                    namer.names[entry.name] = name
        # One without a proof.yaml declares no names, and may still have markers.
        usual = {self._home.config.name: HOME} | {x: x for x in self._names.values() if x}
        for other in self._found.present.values():
            other.names = usual | other.names
        return self._found

    def _known(self, entry: NamedRepository, folder: Path) -> str | None:
        """CI may lay the checkouts out otherwise than the namer does, or hold one twice."""
        if folder in self._names:
            return self._names[folder]
        home, source = self._home, self._where.source_of(folder)
        if entry.name in self._names.values():
            other = self._found.present.get(entry.name)
            name, title = entry.name, other.project.config.name if other else entry.name
        elif entry.name == home.config.name:
            name, title = HOME, entry.name
        else:
            return None
        with suppress(ProofError):
            own = read_config(source, home.cache).name if config_name(source) else entry.name
            if own == title or not is_checked_out(source):
                return name
        return None

    def _add(self, entry: NamedRepository, folder: Path, namer: OtherRepository | None) -> str:
        holder = namer.project if namer else self._home
        name = f"{namer.name}.{entry.name}" if namer and self._is_taken(entry.name) else entry.name
        way = Path(os.path.relpath(folder, self._where.home)).as_posix()
        source = self._where.source_of(folder)
        place = Location(holder.config.path, keys=("project", "repositories", entry.name))
        place = namer.place(place) if namer else place
        absence: Absence | None
        if folder in self._names:
            other = self._names[folder] or "this project"
            absence = Absence(f"is the same folder as {other}", "Remove it, or correct its `path`.")
        else:
            self._names[folder] = name
            git = None if is_checked_out(source) else holder.git
            absence = absence_of(source, entry, way, git)
        if absence is None:
            try:
                added = OtherRepository(name, way, place, self._load(source, entry))
                if self._where.is_earlier and source == folder:
                    is_part = namer and namer.own_path(way)
                    is_loose = not (is_part or is_fixed(folder, entry.ref))
                    added.is_as_today = is_loose or bool(namer and namer.is_as_today)
                self._found.present[name] = added
                return name
            except ProofError as error:
                cause = f"cannot be read at {way}: {one_line(str(error))}"
                absence = Absence(cause, f"Correct that in {way}.")
        self._found.missing[name] = MissingRepository(name, absence, place)
        return name

    def _is_taken(self, name: str) -> bool:
        return name in self._found.present or name in self._found.missing

    def _load(self, source: Path, entry: NamedRepository) -> Project:
        loaded, key = self._where.loaded, (source, (entry.name, entry.components))
        if key not in loaded:
            project = self._where.read(source, config_of(source, entry, self._home.cache))
            project.is_guest = True
            loaded[key] = project
        return loaded[key]
