"""Dotted names and the files that declare them, for languages whose imports name no file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from proofaudit.readers.imports.source_tree import SourceTree

_TYPE_MENTION = re.compile(r"(?<![\w.])(?:[a-z]\w*+\.)*+[A-Z]\w*+(?:\.[A-Z]\w*+)*+")


def type_mentions(code: str, known: set[str]) -> Iterator[tuple[int, str]]:
    """Names that need no import of their own: those in scope, and those written in full."""
    found = _TYPE_MENTION.finditer(code)
    return ((x.start(), x[0]) for x in found if x[0].partition(".")[0] not in known)


class DeclaredNames:
    def __init__(self, tree: SourceTree, can_see: Callable[[str, str], bool]) -> None:
        self._owners = tree.owners
        self._can_see = can_see
        self._files: defaultdict[str, list[str]] = defaultdict(list)
        self._in_namespace: defaultdict[str, set[str]] = defaultdict(set)
        for path, source in tree.sources.items():
            for name in source.declares:
                self._files[name].append(path)
                self._in_namespace[name.rpartition(".")[0]].add(path)
        self._last_parts = {name.rpartition(".")[2] for name in self._files}

    def find(self, importer: str, name: str, scopes: Iterable[str]) -> list[str]:
        """The files of a type, of a member's type, or of all that `namespace.*` holds."""
        parts = name.split(".")
        if parts[-1] == "*":
            members = self._in_namespace.get(name[:-2], ())
            # Of a namespace that components share, only the types that are used tell.
            if len({self._owners.get(path) for path in members}) == 1:
                return [path for path in sorted(members) if self._can_see(importer, path)]
        ends = [end for end, part in enumerate(parts, 1) if part in self._last_parts]
        if not ends:
            return []
        prefixes = {f"{scope}." if scope else "" for scope in scopes} | (
            {""} if parts[1:] else set()
        )
        names = (prefix + ".".join(parts[:end]) for prefix in prefixes for end in ends)
        found = {path for full in names for path in self._files.get(full, ())}
        return [path for path in sorted(found) if self._can_see(importer, path)]
