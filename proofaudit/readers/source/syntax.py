"""The one owner of tree-sitter, which is loaded on first use."""

import functools
import importlib
import posixpath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

_EXTENSIONS = {
    "python": ".py .pyi",
    "go": ".go",
    "javascript": ".js .jsx .mjs .cjs",
    "typescript": ".ts .mts .cts",
    "tsx": ".tsx",
    "java": ".java",
    "rust": ".rs",
    "c": ".c",
    "cpp": ".h .cc .cpp .cxx .hh .hpp .hxx",
    "c_sharp": ".cs",
}
_LANGUAGES = {ext: name for name, exts in _EXTENSIONS.items() for ext in exts.split()}


def language_of(path: str) -> str | None:
    return _LANGUAGES.get(posixpath.splitext(path)[1].lower())


@functools.cache
def grammar(language: str) -> "Language":
    from tree_sitter import Language

    if language in ("typescript", "tsx"):
        module = importlib.import_module("tree_sitter_typescript")
        return Language(getattr(module, f"language_{language}")())
    return Language(importlib.import_module(f"tree_sitter_{language}").language())


def parse(language: str, source: bytes) -> "Tree":
    """Parse UTF-8 source."""
    from tree_sitter import Parser

    return Parser(grammar(language)).parse(source)
