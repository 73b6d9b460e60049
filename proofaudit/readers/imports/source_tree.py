"""A project's files as the import resolvers see them."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from proofaudit.model.errors import InputError

_THIRD_PARTY = frozenset({"node_modules", "site-packages", "testdata"})


class FileImports(NamedTuple):
    names: list[tuple[str, int]]
    """What it imports or mentions, as written, each with its line."""
    is_damaged: bool = False
    computed: tuple[int, ...] = ()
    """The lines of imports whose name is not written out."""
    declares: tuple[str, ...] = ()
    """The full names by which other files can use it."""
    scopes: tuple[str, ...] = ()
    """The namespaces in which its short names are looked up."""
    shared_scopes: tuple[str, ...] = ()
    """Those that it opens for all the files that are built with it."""


class SourceTree:
    def __init__(
        self,
        paths: Iterable[str],
        read_text: Callable[[str], str],
        owners: Mapping[str, str] | None = None,
        component_folders: Iterable[str] = (),
    ) -> None:
        self.files = frozenset(paths)
        self.owners = owners or {}
        """The component of each file that has one."""
        self.component_folders = tuple(component_folders)
        self.sources: dict[str, FileImports] = {}
        """The files of the language that is being resolved."""
        self.faults: list[InputError] = []
        """Manifests that were needed and could not be read."""
        self._read_text = read_text
        self._loaded: dict[str, Any] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(self.files):
            self._by_name[path.rpartition("/")[2]].append(path)

    def named(self, name: str) -> list[str]:
        """The files of this name, outside copies of others' code."""
        return [path for path in self._by_name.get(name, ()) if not is_third_party(path)]

    def folders_with(self, *names: str) -> list[str]:
        return sorted({posixpath.dirname(path) for name in names for path in self.named(name)})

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


def nearest(path: str, folders: Container[str]) -> str | None:
    """The innermost of these folders that holds a file."""
    return next((x for x in upwards(posixpath.dirname(path)) if x in folders), None)
