"""A project's files as the import resolvers see them."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from proofaudit.model.errors import InputError

_THIRD_PARTY = frozenset({"node_modules", "site-packages", "testdata"})


class SourceTree:
    def __init__(self, paths: Iterable[str], read_text: Callable[[str], str]) -> None:
        self.files = frozenset(paths)
        self.faults: list[InputError] = []
        """Manifests that were needed and could not be read."""
        self._read_text = read_text
        self._loaded: dict[str, Any] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(self.files):
            self._by_name[path.rpartition("/")[2]].append(path)

    def folders_with(self, *names: str) -> list[str]:
        """The folders that hold a file of one of these names, outside copies of others' code."""
        paths = (path for name in names for path in self._by_name.get(name, ()))
        return sorted({posixpath.dirname(path) for path in paths if not is_third_party(path)})

    def load(self, path: str, parse: Callable[[str, str], Any]) -> Any:
        """`parse(text, path)`, once; None for a file that is absent or faulty."""
        if path not in self._loaded:
            self._loaded[path] = None
            try:
                if path in self.files:
                    self._loaded[path] = parse(self._read_text(path), path)
            except InputError as fault:
                self.faults.append(fault)
        return self._loaded[path]


def is_third_party(path: str) -> bool:
    return not _THIRD_PARTY.isdisjoint(path.split("/")[:-1])


def join(*parts: str) -> str:
    """A normal path, in which the project's root is the empty text."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each folder above it as far as the project's root."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""
