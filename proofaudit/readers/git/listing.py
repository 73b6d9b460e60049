"""Which files a folder holds, as git sees it, with or without git."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.readers.git.repository import SUBMODULE_MODE, Git, is_empty_folder

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_TRACKED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})


@dataclass(slots=True)
class Checkout:
    """What a folder holds, and what git knows of that is not there. Each list is sorted."""

    files: list[str] = field(default_factory=list)
    """What git tracks or would track, in the submodules too."""
    submodules: list[str] = field(default_factory=list)
    absent_submodules: list[str] = field(default_factory=list)
    """Those of `submodules` that are not checked out."""
    left_out: list[str] = field(default_factory=list)
    """The files that a sparse checkout omits."""
    embedded: list[str] = field(default_factory=list)
    """Repositories that lie here untracked. Their files are not listed."""

    def own(self, paths: Iterable[str]) -> tuple[str, ...]:
        """Those that lie in no nested project."""
        known, markers = (*self.files, *self.left_out), tuple(f"/{x}" for x in CONFIG_NAMES)
        nested = tuple(path.rpartition("/")[0] + "/" for path in known if path.endswith(markers))
        return tuple(path for path in paths if not path.startswith(nested))


def list_files(root: Path, git: Git | None) -> list[str]:
    """The sorted paths under `root` that git tracks or would track. A submodule is one path."""
    found = _own_entries(root, git)
    return sorted([*found.files, *found.submodules, *found.left_out])


def list_checkout(root: Path, git: Git | None) -> Checkout:
    found = _own_entries(root, git)
    for folder in list(found.submodules):
        if not os.path.isdir(root / folder) or is_empty_folder(root / folder):
            found.absent_submodules.append(folder)
            continue
        inner = list_checkout(root / folder, Git.of_submodule(root / folder))
        for name in (entry.name for entry in fields(Checkout)):
            getattr(found, name).extend(f"{folder}/{path}" for path in getattr(inner, name))
    return Checkout(*(sorted(getattr(found, entry.name)) for entry in fields(Checkout)))


def _own_entries(root: Path, git: Git | None) -> Checkout:
    query = ("ls-files", "-z", "-t", "--stage", "-c", "-o", "-d", "--exclude-standard")
    files, submodules, deleted, left_out, embedded = (set[str]() for _ in range(5))
    for entry in os.fsdecode(git.run(*query)).split("\0")[:-1] if git else ():
        tag = entry[0]
        path = entry[2:] if tag == "?" else entry.partition("\t")[2]
        if tag == "?" and path.endswith("/"):
            embedded.add(path[:-1])
        elif entry.startswith(SUBMODULE_MODE, 2) and tag != "?":
            submodules.add(path)
        elif tag == "S" and not os.path.lexists(root / path):
            left_out.add(path)
        else:
            (deleted if tag == "R" else files).add(path)
    files -= deleted
    # A folder that the enclosing repository ignores is still a project.
    listed = list(files) if files or submodules or left_out else list(_walk(root))
    return Checkout(listed, list(submodules), [], list(left_out), list(embedded))


def glob_matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """A test for paths, with the glob syntax of .gitignore."""
    if not patterns:
        return lambda path: False
    return _compile([pattern.removeprefix("./") for pattern in patterns]).match_file


def _compile(patterns: Sequence[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    def is_valid(pattern: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([pattern])
        except ValueError:
            return False  # As in git, a malformed pattern matches nothing.
        return True

    return GitIgnoreSpec.from_lines(filter(is_valid, patterns))


def _walk(root: Path) -> Iterator[str]:
    pending: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while pending:
        folder, rules = pending.pop()
        try:
            with os.scandir(root / folder) as listing:
                entries = {entry.name: entry for entry in listing}
            if ".gitignore" in entries and entries[".gitignore"].is_file():
                text = Path(entries[".gitignore"]).read_text("utf-8-sig", "replace")
                rules = [(folder, _compile(text.splitlines())), *rules]
        except OSError:
            # Listed like a file, so that whoever reads it reports it.
            yield folder.rstrip("/")
            continue
        if folder and "pyvenv.cfg" in entries:
            continue
        for name, entry in entries.items():
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{folder}{name}/" if is_folder else folder + name
            if name in _NEVER_TRACKED or (rules and _is_ignored(path, rules)):
                continue
            if is_folder:
                pending.append((path, rules))
            else:
                yield path


def _is_ignored(path: str, rules: list[tuple[str, "GitIgnoreSpec"]]) -> bool:
    for base, spec in rules:
        verdict = spec.check_file(path[len(base) :]).include
        if verdict is not None:
            return verdict
    return False
