"""A folder of files with its git: a checkout, a commit that was laid out, another repository."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from proofaudit.model.errors import InputError
from proofaudit.readers.git.index import Index
from proofaudit.readers.git.listing import Checkout, list_checkout
from proofaudit.readers.git.repository import SUBMODULE_MODE, Git
from proofaudit.readers.io.content_id import ContentId
from proofaudit.readers.io.text import MIB, read_bytes

MAX_TEXT_BYTES = 16 * MIB


class Workspace:
    """Git is asked for nothing until it is needed, and then once."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def __reduce__(self) -> tuple[type["Workspace"], tuple[Path]]:
        """A process that is sent `read` has no need of the listings."""
        return Workspace, (self.root,)

    @cached_property
    def git(self) -> Git | None:
        return Git.open(self.root)

    @cached_property
    def checkout(self) -> Checkout:
        return list_checkout(self.root, self.git)

    @cached_property
    def files(self) -> tuple[str, ...]:
        """Sorted paths of what git would track, outside nested projects."""
        return self.checkout.own(self.checkout.files)

    def read(self, path: str) -> bytes:
        """The content of a regular file, or an InputError."""
        return read_bytes(self.root, path, MAX_TEXT_BYTES)

    # Implements: SW-REQ-830
    def content_ids(self, paths: Sequence[str]) -> dict[str, ContentId | InputError]:
        """In order. A file is read only if git cannot vouch for it."""
        vouched = self._index.vouched(paths) if paths and self._index else {}
        found: dict[str, ContentId | InputError] = {}
        for path in paths:
            known = vouched.get(path)
            try:
                if not known or known.size > MAX_TEXT_BYTES:
                    known = ContentId.of(self.read(path))
                found[path] = known
            except InputError as error:
                found[path] = error
        return found

    def is_as_at(self, commit: str) -> bool:
        """Whether all that git tracks is certainly as in `commit`. Unlike `git diff`, this runs no
        filter program and overlooks no file.
        """
        staged = ("diff-index", "--cached", "--name-only", commit, "--", ".")
        if self.git is None or self.git.run(*staged):
            return False
        files, absent = {}, {*self.checkout.left_out, *self.checkout.absent_submodules}
        for path, (mode, _, blob) in self.git.ls_tree(commit):
            if path in absent:
                continue
            if mode.startswith("100"):
                files[path] = blob
            elif not _is_link_to(self.root / path, mode, blob):
                return False
        ids = self.content_ids(list(files)).items()
        return all(isinstance(x, ContentId) and x.blob == files[path] for path, x in ids)

    @cached_property
    def _index(self) -> Index | None:
        return Index(self.git) if self.git else None


def _is_link_to(place: Path, mode: str, blob: str) -> bool:
    """For a symbolic link or a submodule."""
    if mode != SUBMODULE_MODE:
        return place.is_symlink() and ContentId.of(os.fsencode(os.readlink(place))).blob == blob
    inner = Git.of_submodule(place)
    return inner is not None and inner.resolve("HEAD") == blob and Workspace(place).is_as_at(blob)
