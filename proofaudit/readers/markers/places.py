"""The declarations that given lines of a file are about, for links that another tool wrote."""

from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.outline import Symbol
from proofaudit.readers.markers.dead_code import DeadCode
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.symbol_table import Extent, SymbolTable, source_text


class LinesAsked(NamedTuple):
    reach: str
    """As in `CodeReference`."""
    line: int
    end_line: int


class LinesFound(Struct, frozen=True):
    extents: list[Extent]
    in_test: bool
    comment_column: int | None
    """Where the text of a comment starts on the line."""
    dead: str = ""
    """Why its test never runs."""


def read_places(
    path: str, content: bytes, asked: tuple[LinesAsked, ...], test_macros: tuple[str, ...] = ()
) -> list[LinesFound] | None:
    """A cacheable reader. None for a binary file."""
    text = source_text(path, content)
    if text is None:
        return None
    table = SymbolTable(path, text, test_macros)
    comments = {comment.line: comment for comment in table.outline.comments}
    symbols, dead_code, found = table.outline.symbols, DeadCode(table), []
    for reach, line, end_line in asked:
        comment = comments.get(line)
        chain = tuple(
            x for x in symbols if x.start_line <= line and max(line, end_line) <= x.end_line
        )
        if reach == "file":
            chain = ()
        elif comment and reach != "lines":
            chain = table.subjects_of(comment)
        if reach == "type":
            types = [n for n, x in enumerate(chain, 1) if x.kind in ("type", "suite")]
            chain = chain[: types[-1]] if types else chain
        # What is declared inside a test has no result of its own.
        tests = [x for x in chain if _is_test(x)]
        subjects: list[Symbol | None] = [*(tests or chain)[-1:]] or [None]
        if reach == "lines" and not (tests and tests[-1].kind == "test"):
            inside = [x for x in symbols if line <= x.start_line and x.end_line <= end_line]
            if inner := [x for x in inside if x.kind == "test"]:
                subjects, tests = [*inner], inner
        in_test = bool(tests) or is_test_path(path)
        may_be_dead = comment and in_test and reach == "nearest"
        found.append(
            LinesFound(
                list(map(table.extent_with_namesakes, subjects)),
                in_test,
                comment.column if comment else None,
                dead_code.cause(comment, chain, True) if comment and may_be_dead else "",
            )
        )
    return found


def _is_test(symbol: Symbol) -> bool:
    return symbol.kind in ("test", "suite")
