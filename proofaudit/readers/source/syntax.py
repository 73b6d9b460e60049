"""The one owner of tree-sitter, which is loaded on first use."""

import functools
import pkgutil
from typing import TYPE_CHECKING

from proofaudit.readers.source.language import language_for, languages

if TYPE_CHECKING:
    import tree_sitter


def language_of(path: str) -> str | None:
    """The name of a file's language, if it has a grammar here."""
    language = language_for(path)
    return language.name if language.grammar else None


def dialect_of(language: str, text: str) -> str:
    """The grammar that reads it best. Flow's types are nearly those of TypeScript."""
    return "tsx" if language == "javascript" and "@flow" in text[:1000] else language


@functools.cache
def grammar(language: str) -> "tree_sitter.Language":
    import tree_sitter

    return tree_sitter.Language(pkgutil.resolve_name(languages()[language].grammar)())


def parse(language: str, source: bytes) -> "tree_sitter.Tree":
    """Parse UTF-8 source."""
    from tree_sitter import Parser

    return Parser(grammar(language)).parse(source)
