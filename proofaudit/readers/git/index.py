"""The files whose content git already knows.

`git status` would answer by settings that a user may have loosened, and may run a project's filter
programs. So the index is only listed, and each file is compared here with what git noted of it.
"""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.content_id import ContentId

# `H` leaves out what is unmerged, `assume-unchanged` or `skip-worktree`. An entry of any other
# form, as in a repository of SHA-256 ids, vouches for nothing.
_ENTRY = re.compile(
    r"^H 100\d{3} ([0-9a-f]{40}) 0\t([^\0]*)\0"
    r"  ctime: (\d+):(\d+)\n  mtime: (\d+):(\d+)\n  dev: \d+\tino: (\d+)\n.*\n  size: (\d+)\t",
    re.MULTILINE,
)
# These can make a file differ from its blob at the same size. Line ends cannot.
_CONVERSIONS = ("filter", "ident", "working-tree-encoding")
_SECOND = 10**9


class Index:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._folder = str(git.folder)
        self._is_converted: dict[str, bool] = {}

    def vouched(self, paths: Iterable[str]) -> dict[str, ContentId]:
        """The ids of those that are as git last saw them. No file is opened."""
        try:
            found = {path: known for path in paths if (known := self._unchanged(path))}
            unasked = [path for path in found if path not in self._is_converted]
            converted = self._converted(unasked)
        except (GitError, OSError):
            return {}
        self._is_converted.update((path, path in converted) for path in unasked)
        return {path: known for path, known in found.items() if not self._is_converted[path]}

    def _unchanged(self, path: str) -> ContentId | None:
        written, entries = self._listing
        if path not in entries:
            return None
        blob, _, *numbers = entries[path]
        c_seconds, c_rest, m_seconds, m_rest, inode, size = map(int, numbers)
        changed, modified = c_seconds * _SECOND + c_rest, m_seconds * _SECOND + m_rest
        # Within one tick of the clock, a file can change again and keep its time stamps.
        if max(changed, modified) >= written:
            return None
        file = f"{self._folder}/{path}"
        with suppress(OSError):
            now = os.lstat(file)
            seen = now.st_ctime_ns, now.st_mtime_ns, now.st_ino % 2**32, now.st_size
            is_same = seen == (changed, modified, inode, size) and stat.S_ISREG(now.st_mode)
            if is_same and os.access(file, os.R_OK):
                return ContentId(blob, size)
        return None

    def _converted(self, paths: Iterable[str]) -> set[str]:
        request = os.fsencode("".join(f"{path}\0" for path in paths))
        query = ("check-attr", "-z", "--stdin", "--all")
        words = os.fsdecode(self._git.run(*query, stdin=request) if request else b"").split("\0")
        return {
            path
            for path, name, value in zip(words[:-1:3], words[1::3], words[2::3], strict=True)
            if name in _CONVERSIONS and value != "unset"
        }

    @cached_property
    def _listing(self) -> tuple[int, dict[str, tuple[str, ...]]]:
        """When the index was written, and its entries by path."""
        name = os.fsdecode(self._git.run("rev-parse", "--git-path", "index")).removesuffix("\n")
        # The time comes first: were the index replaced in between, it would only be too early.
        written = os.stat(self._git.folder / name).st_mtime_ns
        listed = os.fsdecode(self._git.run("ls-files", "-z", "-v", "--stage", "--debug"))
        return written, {entry[1]: entry for entry in _ENTRY.findall(listed)}
