"""A Doorstop tree as records to import."""

import os
from collections.abc import Iterator
from pathlib import Path

from proofaudit.exchange.records.fields import flatten
from proofaudit.exchange.records.source import (
    ImportSource,
    Note,
    NoteKind,
    Place,
    RecordLayout,
    Relation,
    SourceRecord,
)
from proofaudit.model.errors import InputError
from proofaudit.model.finding import Severity
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.formats.doorstop.documents import CONFIG, read_tree
from proofaudit.readers.specs.formats.doorstop.item_file import DoorstopItem
from proofaudit.readers.specs.formats.doorstop.references import references
from proofaudit.readers.specs.spec_format import CodeReference
from proofaudit.readers.specs.spec_tree import OUTSIDE, SpecTree

# Doorstop's own bookkeeping. Its review stamps mean nothing in another format.
_NOT_ATTRIBUTES = frozenset({"active", "normative", "links", "reviewed"})
_RENAMED = {"text": "Doorstop.Text", "header": "Doorstop.Header", "level": "Outline"}


def read_doorstop(folder: Path, home: Path, source: ImportSource) -> None:
    """`home` is the project's folder. If the tree lies in it, so do the files that it names."""

    def place(path: str, line: int | None = None) -> Place:
        return Place((folder / path).as_posix(), line)

    found = read_tree(SpecTree(folder, Cache()), list_files(folder, None))
    for fault in (x for x in found.faults if x.severity is Severity.ERROR):
        where = fault.locations[0]
        if fault.cause != OUTSIDE:
            raise InputError(*place(where.path, where.line), fault.cause)
        found.left_out.append((where.path, fault.cause))
    if not found.documents:
        raise InputError(str(folder), None, f"is a folder with no Doorstop document ({CONFIG})")
    source.notes += (Note(NoteKind.LEFT_OUT, why, place(path)) for path, why in found.left_out)
    prefixes = {document.prefix.lower(): document.prefix for document in found.documents}
    for document in found.documents:
        source.document_parents[document.prefix] = prefixes.get(document.parent.lower(), "")
    linked: dict[str, list[CodeReference]] = {}
    for reference in _references(folder, home, found.items):
        if reference.problem and reference.entry:
            message = f"{reference.item} names {reference.path}, but {reference.problem}"
            where = reference.entry
            source.notes.append(Note(NoteKind.LEFT_OUT, message, place(where.path, where.line)))
        else:
            linked.setdefault(reference.item, []).append(reference)
    layouts: dict[tuple[str, ...], RecordLayout] = {}
    for item in found.items:
        here, values = place(item.path), _values(item, linked.get(item.uid, []))
        names = tuple(sorted({*values, *_RENAMED.values()}))
        record = SourceRecord(
            here, layouts.setdefault(names, RecordLayout(names, here)), values, item.uid
        )
        record.document = found.document_of[item.path].prefix
        record.is_prose, record.is_inactive = not item.is_normative, not item.is_active
        source.records.append(record)
        targets = (found.resolve(link.uid) for link in item.links)
        source.relations += (Relation(here, item.uid, x, "satisfies", {}, record) for x in targets)


def _references(folder: Path, home: Path, items: list[DoorstopItem]) -> Iterator[CodeReference]:
    if folder.resolve().is_relative_to(home.resolve()):
        inside = Path(os.path.relpath(folder.resolve(), home.resolve()))
        own = {(inside / item.path).as_posix() for item in items}
        yield from references(SpecTree(home, Cache()), items, own)


def _values(item: DoorstopItem, linked: list[CodeReference]) -> dict[str, str]:
    values = {"Doorstop.UID": item.uid}
    for key, value in item.values.items():
        is_default = key == "derived" and not item.is_derived
        if key not in _NOT_ATTRIBUTES and not is_default and flatten(value).strip():
            values[_RENAMED.get(key) or key] = flatten(value)
    for path in dict.fromkeys(reference.path for reference in linked):
        name = "Doorstop.Tests" if is_test_path(path) else "Doorstop.Code"
        values[name] = f"{values.get(name, '')}\n{path}".strip()
    return values
