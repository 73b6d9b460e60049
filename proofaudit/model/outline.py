"""The declarations and comments of a source file. Lines count from 1; ranges hold both ends."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Symbol:
    name: str
    """Qualified within its file: `Func`, `Type.Method`."""
    kind: str
    """`function`, `method`, `type`, `variable` or `test`."""
    start_line: int
    end_line: int


@dataclass(frozen=True, slots=True)
class Comment:
    """One line of a comment or Python docstring, without its delimiters."""

    text: str
    line: int
    trailing: bool = False
    """Code comes before it on its line."""


@dataclass(frozen=True, slots=True)
class Outline:
    symbols: tuple[Symbol, ...]
    comments: tuple[Comment, ...]
    code_lines: tuple[str, ...]
    """Each line of the file with its comments taken out."""
