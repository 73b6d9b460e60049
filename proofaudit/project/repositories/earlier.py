"""The other repositories as the project saw them at an earlier commit."""

import os
from dataclasses import replace
from pathlib import Path

from proofaudit.model.config import NamedRepository
from proofaudit.project.project import Project
from proofaudit.project.repositories.absence import commit_of
from proofaudit.project.repositories.joined import OtherRepositories, repositories
from proofaudit.project.repositories.search import folder_of
from proofaudit.readers.git.layout import Layout
from proofaudit.readers.git.repository import Git


# Implements: SW-REQ-796
def surround_as_then(base: Project, today: Project, layout: Layout, spare: Path) -> None:
    """What the commit holds or pins is laid out as it was; any other checkout is as it is today.

    `layout` holds the base, and `spare` is an empty folder.
    """
    around = today.surroundings or base.surroundings
    if not isinstance(around, OtherRepositories):
        return
    entries = {x.name: x for x in (*today.config.repositories, *base.config.repositories)}
    moved = {x.name: x.path for x in today.config.repositories}
    stand_ins = {}
    for name, entry in entries.items():
        entries[name] = replace(entry, path=moved.get(name, entry.path))
        folder = folder_of(today.root, entries[name])
        if then := _held(base, entry, layout) or _pinned(folder, entry, spare / name):
            stand_ins[folder] = then
            # A laid-out commit has no tags or branches by which to tell where it is.
            entries[name] = replace(entries[name], ref=None)
    base.config = replace(base.config, repositories=tuple(entries.values()))
    base.surroundings = OtherRepositories(
        replace(around.where, home=today.root, stand_ins=stand_ins, is_earlier=True)
    )


def lost_to_base(base: Project, today: Project) -> list[str]:
    """The repositories that are here today, and cannot be had as they were."""
    return [name for name in repositories(base).missing if name in repositories(today).present]


def _held(base: Project, entry: NamedRepository, layout: Layout) -> Path | None:
    """A submodule or a folder of the same repository. It is empty if its commit is not here."""
    folder = Path(os.path.normpath(base.root / entry.path))
    if not folder.is_relative_to(layout.folder):
        return None
    place = folder.relative_to(layout.folder).as_posix()
    layout.write(["" if place == "." else place])
    if not folder.is_dir() or folder.is_symlink():
        return None
    return folder


def _pinned(folder: Path, entry: NamedRepository, spare: Path) -> Path | None:
    """A checkout that has moved on from its `ref`."""
    git = Git.open(folder) if entry.ref and folder.is_dir() else None
    commit = commit_of(git, entry.ref) if git and entry.ref else None
    if not git or not commit or commit == git.resolve("HEAD"):
        return None
    spare.mkdir()
    Layout(git.top, commit, spare).write([git.prefix[:-1]])
    return spare / git.prefix
