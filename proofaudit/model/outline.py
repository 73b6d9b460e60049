"""The declarations and comments of a source file. Lines count from 1; ranges hold both ends."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Symbol:
    name: str
    """Qualified within its file: `Func`, `Type.Method`, `TestX/subtest`, `suite > title`."""
    kind: str
    """`function`, `method`, `type`, `variable`, `module`, `test`, or `suite` (a group of tests)."""
    start_line: int
    """Decorators and attributes are part of a symbol; the comments above it are not."""
    end_line: int
    parts: tuple[str, ...] = ()
    """The steps of `name`, outermost first. A test's title may hold any separator."""
    aliases: tuple[str, ...] = ()
    """What reports may write for its last step. Here and in a title, `${…}` stands for any text."""
    bases: tuple[str, ...] = ()
    """The unqualified names of the types that it inherits from."""
    is_titled: bool = False
    """Its last step is free text, not an identifier."""
    is_pending: bool = False
    """A test that is unwritten or expected to fail, which a report may show as passed."""


class Comment(NamedTuple):
    """One line of a comment or Python docstring, without its delimiters."""

    text: str
    line: int
    trailing: bool = False
    """Code comes before it on its line."""
    column: int = 0
    """How many characters of its line come before `text`."""
    inner: bool = False
    """It describes what encloses it, as a docstring or Rust's `//!` does."""


@dataclass(frozen=True, slots=True)
class Outline:
    symbols: tuple[Symbol, ...]
    """In the order in which they start, so each comes before those inside it."""
    comments: tuple[Comment, ...]
    code_lines: tuple[str, ...]
    """Each line of the file with its comments, and then its trailing spaces, taken out."""
