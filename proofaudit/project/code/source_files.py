"""Which files are source, and reading them through the cache."""

import functools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.project.project import Project, fact
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.io.workers import Reader, T
from proofaudit.readers.source.symbol_table import FileSymbols, read_symbols

_OWN_FOLDERS = ("proof/", ".proof/")
_OWN_FILES = (*CONFIG_NAMES, "proof.waivers.yaml")
_MACRO = re.compile(r"\w[\w.:]*")


class SourceScope(Struct, frozen=True):
    paths: tuple[str, ...]
    left_out: tuple[tuple[str, str], ...]
    """Each path that is not scanned, and why."""


@fact
def source_scope(project: Project) -> SourceScope:
    """The files in which markers count."""
    is_included = glob_matcher(project.config.include)
    is_excluded = glob_matcher(project.config.exclude)
    spec_folders = tuple(f"{spec.path}/" for spec in project.config.specs)
    documents = {path for reading in project.readings for path in reading.documents}
    paths, left_out = [], []
    for path in project.files:
        is_spec = path.endswith((".yaml", ".yml")) and (
            ".req." in path or path.startswith(spec_folders)
        )
        if is_spec or path in documents or path.startswith(_OWN_FOLDERS) or path in _OWN_FILES:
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
    return read_groups(project, [(read, list(paths))], label)


def read_groups(
    project: Project, groups: Sequence[tuple[Reader[T], Sequence[str]]], label: str
) -> Iterator[tuple[str, T | InputError]]:
    """`read_sources` for several readers at once, so that together they fill the cores."""
    ids = {}
    wanted = [path for _, paths in groups for path in paths]
    for path, found in project.workspace.content_ids(wanted).items():
        if isinstance(found, InputError):
            yield path, found
        else:
            ids[path] = found
    readable = [(read, {x: ids[x] for x in paths if x in ids}) for read, paths in groups]
    results = project.cache.attempt_by_id(readable, project.workspace.read, label)
    yield from zip((path for _, known in readable for path in known), results, strict=True)


# Implements: SW-REQ-603
def with_test_macros(project: Project, read: Callable[..., T]) -> Reader[T]:
    """The reader of symbols or markers, told what else declares a test in this project."""
    value = project.options("test_results").get("test_macros") or []
    names = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and _MACRO.fullmatch(name) for name in names):
        keys = ("checks", "test_results", "test_macros")
        raise project.config_error(keys, "must be a list of names, such as [BOARD_TEST]")
    return functools.partial(read, test_macros=tuple(names)) if names else read


def symbols_of(project: Project, paths: Iterable[str]) -> dict[str, FileSymbols | InputError]:
    wanted = list(dict.fromkeys(paths))
    known = _symbols_read(project)
    unread = [path for path in wanted if path not in known]
    read = with_test_macros(project, read_symbols)
    known.update(read_sources(project, read, unread, "Reading symbols"))
    return {path: known[path] for path in wanted}


@fact
def _symbols_read(project: Project) -> dict[str, FileSymbols | InputError]:
    return {}
