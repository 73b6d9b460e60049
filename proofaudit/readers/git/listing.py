"""Which files a folder holds, as git sees it, with or without git."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from proofaudit.readers.git.repository import Git

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER_TRACKED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})


def list_files(root: Path, git: Git | None) -> list[str]:
    """The sorted paths under `root` that git tracks or would track, and that exist."""
    if git:
        listing = git.run("ls-files", "-z", "-t", "-c", "-o", "-d", "--exclude-standard")
        entries = os.fsdecode(listing).split("\0")[:-1]
        deleted = {entry[2:] for entry in entries if entry[0] == "R"}
        paths = {entry[2:] for entry in entries if not entry.endswith("/")} - deleted
        # A folder that the enclosing repository ignores is still a project.
        if paths:
            return sorted(paths)
    return sorted(_walk(root))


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
