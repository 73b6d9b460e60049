"""The files that a format reads."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Spec
from proofaudit.readers.git.listing import glob_matcher, list_files
from proofaudit.readers.git.workspace import Workspace
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB, decode, is_inside, may_be_wide, read_bytes
from proofaudit.readers.io.workers import Reader, T
from proofaudit.readers.source.symbol_table import source_text

MAX_DOCUMENT_BYTES = 16 * MIB
OUTSIDE = "is a link out of the tree"


def is_under(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(f"{folder}/")


def is_example(path: str) -> bool:
    return path.partition("/")[0] in ("example", "examples", "sample", "samples")


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def joined(*parts: str) -> str:
    return posixpath.normpath(posixpath.join(*parts).replace("\\", "/"))


def outermost(folders: Iterable[str]) -> list[str]:
    """Those that lie in no other."""
    every = sorted(set(folders))
    return [x for x in every if not any(x != other and is_under(x, other) for other in every)]


class SpecTree:
    def __init__(
        self, root: Path, cache: Cache, is_source: Callable[[str], bool] = lambda path: True
    ) -> None:
        self.root = root
        self.workspace = Workspace(root)
        self.cache = cache
        self.is_source = is_source
        """Whether proof.yaml lets a file hold markers."""

    @property
    def paths(self) -> Sequence[str]:
        return self.workspace.files

    def owners(self, specs: Sequence[Spec]) -> dict[str, Spec]:
        """The files under the specs, in order, each with the innermost one."""
        found: dict[str, Spec] = {}
        for spec in sorted(specs, key=lambda spec: -len(spec.path)):
            is_excluded = glob_matcher(spec.exclude)
            for path in self._under(spec.path):
                # `._x` and `.#x` are what macOS and editors leave beside a file.
                if not is_excluded(path) and not posixpath.basename(path).startswith(("._", ".#")):
                    found.setdefault(path, spec)
        return dict(sorted(found.items()))

    def exists(self, path: str) -> bool:
        return is_inside(self.root, path) and os.path.exists(self.root / path)

    def modified(self, path: str) -> float:
        """Seconds since the epoch; 0 if that is unknown."""
        with suppress(OSError):
            return os.path.getmtime(self.root / path)
        return 0

    def read(self, path: str, limit: int = MAX_DOCUMENT_BYTES) -> bytes:
        if not is_inside(self.root, path):
            raise InputError(path, None, OUTSIDE)
        return read_bytes(self.root, path, limit)

    def text(self, path: str) -> str:
        return decode(self.read(path), path, legacy=True).text

    def parse(
        self, read: Reader[T], paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> dict[str, T | InputError]:
        """What a cacheable reader makes of each file."""
        found: dict[str, T | InputError] = {}
        files = []
        for path in paths:
            try:
                files.append((path, self.read(path, limit)))
            except InputError as error:
                found[path] = error
        parsed = self.cache.attempt(read, files, "Reading requirements")
        found.update(zip((path for path, _ in files), parsed, strict=True))
        return dict(sorted(found.items()))

    def holding(self, sign: str, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The text files in which `sign` stands. The scan for markers reports unreadable ones."""
        root = str(self.root)
        for path in paths:
            with suppress(InputError):
                content = read_bytes(root, path, MAX_DOCUMENT_BYTES)
                may_hold = sign.encode() in content or may_be_wide(content)
                if may_hold and not os.path.islink(f"{root}/{path}"):
                    text = source_text(path, content) or ""
                    yield from [(path, text)] if sign in text else ()

    def _under(self, folder: str) -> list[str]:
        if listed := [path for path in self.paths if is_under(path, folder)]:
            return listed
        # Git does not list what it ignores, or what lies behind a link.
        if os.path.isdir(self.root / folder):
            return [joined(folder, path) for path in list_files(self.root / folder, None)]
        return [folder] if self.exists(folder) else []
