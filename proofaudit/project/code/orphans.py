"""Tests and functions that no requirement is linked to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofaudit.model.code import Role
from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.project.code.links import code_links
from proofaudit.project.code.source_files import source_scope, symbols_of
from proofaudit.project.project import Project
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.syntax import language_of


@dataclass(frozen=True, slots=True)
class Orphans:
    by_file: dict[str, list[Symbol]]
    examined: int
    unreadable: list[InputError]


# Implements: SW-REQ-107
def find_orphans(project: Project, role: Role) -> Orphans:
    """The tests that verify nothing, or the functions that implement nothing."""
    linked = defaultdict(set)
    for link in code_links(project).all(role):
        linked[link.path].add(link.symbol)
    paths = [path for path in source_scope(project).paths if language_of(path)]
    if role is Role.IMPLEMENTS:
        paths = [path for path in paths if not is_test_path(path)]
    by_file, unreadable, examined = {}, [], 0
    for path, file in symbols_of(project, paths).items():
        if isinstance(file, InputError):
            unreadable.append(file)
            continue
        if file.is_generated:
            continue
        # A link to a subtest or an inner function counts for what holds it.
        named = {symbol.parts for symbol in file.symbols if symbol.name in linked[path]}
        holding = {parts[:length] for parts in named for length in range(1, len(parts))}
        due = list(_due(file.symbols, role))
        examined += len(due)
        orphans = [
            symbol
            for symbol in due
            if symbol.parts not in holding
            and not any(symbol.parts[:n] in named for n in range(1, len(symbol.parts) + 1))
        ]
        if orphans and None not in linked[path]:
            by_file[path] = orphans
    return Orphans(by_file, examined, unreadable)


def _due(symbols: Sequence[Symbol], role: Role) -> Iterator[Symbol]:
    """The outermost tests, or the outermost functions outside tests."""
    wanted = ("test",) if role is Role.VERIFIES else ("function", "method")
    closing = wanted if role is Role.VERIFIES else (*wanted, "test", "suite")
    outer: tuple[str, ...] = ()
    for symbol in symbols:
        if outer and len(symbol.parts) > len(outer) and symbol.parts[: len(outer)] == outer:
            continue
        if symbol.kind in closing:
            outer = symbol.parts
        if symbol.kind in wanted:
            yield symbol
