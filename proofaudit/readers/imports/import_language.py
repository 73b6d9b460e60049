"""What it takes to follow the imports of a language."""

import functools
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from proofaudit.readers.imports.source_tree import FileImports, SourceTree
from proofaudit.readers.io.seams import members


class ImportResolver(Protocol):
    def resolve(self, importer: str, name: str) -> list[str]:
        """The files of the project that a name may stand for."""


class ImportLanguage(Struct, frozen=True):
    """A module of this package that holds one of these is followed."""

    languages: tuple[str, ...]
    """Those that import each other."""
    read: Callable[[str, str], FileImports]
    """Takes a file's text and its path."""
    resolver: Callable[[SourceTree], ImportResolver]
    imports_declarations: bool = False
    """An import names what some file declares, so others' files have to be read as well."""


@functools.cache
def import_languages() -> dict[str | None, ImportLanguage]:
    found = members("proofaudit.readers.imports", ImportLanguage)
    return {name: each for each in found for name in each.languages}
