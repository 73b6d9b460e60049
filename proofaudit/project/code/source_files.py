"""Which files are source, and reading them through the cache."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.io.text import MIB, read_bytes
from proofaudit.readers.io.workers import File, Reader, T
from proofaudit.readers.source.symbol_table import read_symbols

_OWN_FOLDERS = ("proof/", ".proof/")
_OWN_FILES = (*CONFIG_NAMES, "proof.waivers.yaml")
_BYTES_AT_ONCE = 32 * MIB


@dataclass(frozen=True, slots=True)
class FileSymbols:
    digest: str
    line_count: int
    symbols: tuple[Symbol, ...]
    digests: tuple[str, ...]
    """One for each symbol."""
    is_generated: bool = False


@dataclass(frozen=True, slots=True)
class SourceScope:
    paths: tuple[str, ...]
    left_out: tuple[tuple[str, str], ...]
    """Each path that is not scanned, and why."""


@fact
def source_scope(project: Project) -> SourceScope:
    """The files in which markers count."""
    is_included = glob_matcher(project.config.include)
    is_excluded = glob_matcher(project.config.exclude)
    spec_folders = tuple(f"{spec.path}/" for spec in project.config.specs)
    paths, left_out = [], []
    for path in project.files:
        is_spec = path.endswith((".yaml", ".yml")) and (
            ".req." in path or path.startswith(spec_folders)
        )
        if is_spec or path.startswith(_OWN_FOLDERS) or path in _OWN_FILES:
            continue
        if is_excluded(path):
            left_out.append((path, f"is excluded by {project.config.path}"))
        elif project.config.include and not is_included(path):
            left_out.append((path, "is outside verification_scope.include"))
        elif os.path.islink(f"{project.root}/{path}"):
            left_out.append((path, "is a symbolic link"))
        else:
            paths.append(path)
    return SourceScope(tuple(paths), tuple(left_out))


def read_sources(
    project: Project, read: Reader[T], paths: Iterable[str], label: str
) -> Iterator[tuple[str, T | InputError]]:
    """Each path with what `read` returns for it, or with the InputError that kept it unread."""
    batch: list[File] = []
    size = 0

    def results() -> Iterator[tuple[str, T | InputError]]:
        found = project.cache.attempt(read, batch, label)
        return zip((path for path, _ in batch), found, strict=True)

    root = str(project.root)
    for path in paths:
        try:
            batch.append((path, read_bytes(root, path, MAX_TEXT_BYTES)))
        except InputError as error:
            yield path, error
            continue
        size += len(batch[-1][1])
        if size > _BYTES_AT_ONCE:
            yield from results()
            batch, size = [], 0
    yield from results()


def symbols_of(project: Project, paths: Iterable[str]) -> dict[str, FileSymbols | InputError]:
    wanted = list(dict.fromkeys(paths))
    known = _symbols_read(project)
    unread = [path for path in wanted if path not in known]
    for path, found in read_sources(project, read_symbols, unread, "Reading symbols"):
        if isinstance(found, InputError):
            known[path] = found
        else:
            known[path] = FileSymbols(
                found["file"][5],
                found["file"][3],
                tuple(
                    Symbol(n, k, a, b, tuple(parts)) for n, k, a, b, parts, _ in found["symbols"]
                ),
                tuple(row[5] for row in found["symbols"]),
                found.get("generated", False),
            )
    return {path: known[path] for path in wanted}


@fact
def _symbols_read(project: Project) -> dict[str, FileSymbols | InputError]:
    return {}
