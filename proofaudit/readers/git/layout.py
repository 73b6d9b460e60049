"""Writes the files of a commit into an empty folder, without touching the real checkout."""

import os
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from proofaudit.readers.git.repository import FETCH_FILES, SUBMODULE_MODE, Git, GitError, run_git

# What the real checkout's files were written with.
_CHECKOUT_SETTINGS = r"^core\.(autocrlf|eol|symlinks)$"


class Layout(Struct, frozen=True):
    """A commit of `source` in `folder`. Paths start at the top of the repository.

    The folder becomes a repository of its own that borrows the source's objects, so whatever asks
    git works there too. No hook or filter program runs.
    """

    source: Git
    commit: str
    folder: Path
    left_out: Collection[str] = frozenset()
    """Files to omit, as a sparse checkout would."""
    submodules: Sequence[Path] = ()
    """More checkouts that may hold a submodule's commit, beside the one at its own path."""

    def write(self, places: Sequence[str], endings: tuple[str, ...] = ("",)) -> None:
        """The files at or under `places`, where "" is the top. A later call may add more.

        A submodule whose commit is not on this machine stays an empty folder.
        """
        if not (self.folder / ".git").exists():
            self._borrow()
        under = tuple(f"{place}/" if place else "" for place in places)
        blobs = {}
        for entry in os.fsdecode(run_git(self.folder, "ls-files", "-z", "-s")).split("\0")[:-1]:
            info, _, path = entry.partition("\t")
            mode, name, _ = info.split()
            if mode == SUBMODULE_MODE:
                self._write_submodule(path, name, under)
            elif f"{path}/".startswith(under) and path.endswith(endings):
                blobs[path] = name
        if omitted := [path for path in self.left_out if blobs.pop(path, None)]:
            self._for_each(omitted, "update-index", "--skip-worktree")
        try:
            self._for_each(blobs, "checkout-index", "--force", "--index")
        except GitError as error:
            files = f"the files of {self.commit[:12]}"
            if self.source.lacks(blobs.values()):
                raise GitError(
                    f"{files} are not all in this partial clone. {FETCH_FILES}"
                ) from None
            raise GitError(
                f"{files} could not be written to {self.folder} ({error}). "
                "Make room there, or set TMPDIR to another folder"
            ) from None

    def _for_each(self, paths: Collection[str], *command: str) -> None:
        request = b"".join(os.fsencode(path) + b"\0" for path in paths)
        run_git(self.folder, *command, "-z", "--stdin", stdin=request)

    def _write_submodule(self, path: str, commit: str, under: tuple[str, ...]) -> None:
        inner = [x[len(path) + 1 : -1] for x in under if x.startswith(f"{path}/")]
        if not (places := [""] if f"{path}/".startswith(under) else inner):
            return
        (self.folder / path).mkdir(parents=True, exist_ok=True)
        for checkout in (self.source.folder / path, *self.submodules):
            if (source := Git.of_submodule(checkout)) and source.resolve(commit):
                Layout(source, commit, self.folder / path, (), self.submodules).write(places)
                return

    def _borrow(self) -> None:
        source, inner = self.source, self.folder / ".git"
        query = ("--show-object-format", "--git-path", "objects", "--git-path", "shallow")
        hashing, objects, shallow = os.fsdecode(source.run("rev-parse", *query)).split("\n")[:3]
        run_git(self.folder, "init", "--quiet", "--template=", f"--object-format={hashing}")
        alternates = os.fsencode((source.folder / objects).resolve())
        (inner / "objects/info/alternates").write_bytes(alternates)
        if source.shallow:
            shutil.copyfile(source.folder / shallow, inner / "shallow")
        (inner / "info").mkdir(exist_ok=True)
        # No filter program may run, whatever the revision's .gitattributes ask for.
        (inner / "info/attributes").write_text("* -filter\n")
        with suppress(GitError):  # None of them is set.
            settings = source.run("config", "--local", "--get-regexp", _CHECKOUT_SETTINGS)
            for name, _, value in (line.partition(" ") for line in settings.decode().splitlines()):
                run_git(self.folder, "config", name, value or "true")
        run_git(self.folder, "update-ref", "--no-deref", "HEAD", self.commit)
        try:
            run_git(self.folder, "read-tree", self.commit)
        except GitError:
            source.tree(self.commit)  # In a clone without trees, this says so.
            raise
