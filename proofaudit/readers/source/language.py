"""The seam for languages: all that is known of one, as a record."""

import functools
import posixpath
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import Struct

from proofaudit.model.outline import Outline
from proofaudit.readers.io.seams import members
from proofaudit.readers.source.declarations import Declared, ParsedSource, named

if TYPE_CHECKING:
    from tree_sitter import Node

_PACKAGE = "proofaudit.readers.languages"


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    name: str
    endings: str
    """File endings and whole file names, in lower case, with spaces between them."""
    title: str = ""
    """What people call it. Empty for what is not a program's source."""
    test_files: str = ""
    """A pattern for the names of its test files, beyond those that all languages share."""

    comments: tuple[str, ...] = ()
    """Without a grammar: patterns from `comment_syntax`."""
    test_heads: str = ""
    """Without a grammar: a pattern for the line that starts a test. Its last group is the name,
    and a match with no group only hides others."""

    grammar: str = ""
    """`module:function` of its tree-sitter grammar."""
    prepare: Callable[[ParsedSource], bytes] = lambda source: source.content
    """What to parse in place of the source. Every byte keeps its place."""
    nodes: Mapping[str, str] = field(default_factory=dict)
    """The node types of each role. A role is a kind of symbol, or `comment`, `prefix` (such as a
    decorator), `assignment` (declares only functions), `call` (may declare a test) or `spec`
    (may, in a test file)."""
    declare: Callable[[str, "Node", ParsedSource], Declared | None] = named
    """What a node of some role declares, if anything."""
    plain_nodes: str = ""
    """Node types that hold no comment and declare nothing, unless their text has a sign."""
    signs: tuple[bytes, ...] = ()
    docstrings: Callable[["Node", Iterable["Node"]], Iterable["Node"]] | None = None
    """The strings that count as comments, given the root and its functions and types."""
    directives: Callable[[Outline, Sequence[str]], dict[int, str]] | None = None
    """The comments that a tool obeys, and that therefore count as code, by line."""
    has_only_slash_comments: bool = False
    """Spares more files their parsing."""
    has_indented_blocks: bool = False
    has_overloads: bool = True

    base_nodes: str = ""
    """The children of a type's node that name what it inherits from."""
    namespace: str = ""
    """A pattern whose group is the package that a line of code puts its file in."""
    test_attribute: str = ""
    """A pattern for what, written before a function's name, makes it a test."""
    test_name: str = ""
    """A pattern for the names of the functions of a test file that are tests."""
    aliases: Callable[[str], Iterable[str]] | None = None
    """A symbol's other names in reports, from the text before its name; with no grammar, from
    the name."""


@functools.cache
def languages() -> dict[str, Language]:
    """By name. A module gives one or more, or a `LanguageTable`."""
    in_tables = (row for table in members(_PACKAGE, LanguageTable) for row in table.rows)
    return {x.name: x for x in (*in_tables, *members(_PACKAGE, Language))}


class LanguageTable(Struct, frozen=True):
    rows: tuple[Language, ...]


_UNKNOWN = Language("", "")


def language_for(path: str) -> Language:
    """For a file of no known language, one with no name."""
    name, known = posixpath.basename(path).lower(), _by_ending()
    return known.get(name) or known.get(posixpath.splitext(name)[1], _UNKNOWN)


@functools.cache
def _by_ending() -> dict[str, Language]:
    return {ending: x for x in languages().values() for ending in x.endings.split()}
