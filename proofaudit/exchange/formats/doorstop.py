"""A Doorstop tree, read as plain files: no hook, validator or `!include` is ever followed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proofaudit.exchange.records.fields import flatten
from proofaudit.exchange.records.source import (
    ImportSource,
    Layout,
    Note,
    NoteKind,
    Place,
    Relation,
    SourceRecord,
)
from proofaudit.exchange.records.vocabulary import is_false, is_true
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import id_order
from proofaudit.readers.io.text import MIB, decode, read_bytes, split_lines
from proofaudit.readers.yaml.values import load_yaml

CONFIG = ".doorstop.yml"
MAX_ITEM_BYTES = 8 * MIB

_NEVER_SEARCHED = frozenset({".git", ".tox", ".venv", "venv", "node_modules"})
_ITEM_KEYS = frozenset({"text", "header", "active", "normative", "level", "links"})
_ITEM_NAME = re.compile(r"[\w.-]*[0-9]|[\w.]+[-_.]\w+")
# Doorstop's own bookkeeping. Its review stamps mean nothing outside it.
_NOT_ATTRIBUTES = frozenset({"active", "normative", "links", "reviewed"})
_RENAMED = {"text": "Doorstop.Text", "header": "Doorstop.Header", "level": "Outline"}


def read_doorstop(root: Path, source: ImportSource) -> None:
    layouts: dict[tuple[str, ...], Layout] = {}
    documents: dict[Path, tuple[str, tuple[str, ...]] | None] = {}
    for folder, names in _walk(root):
        document = documents.get(folder.parent)
        if CONFIG in names:
            document = _open_document(folder, names, source)
        documents[folder] = document
        if document is None:
            continue
        prefix, suffixes = document
        for name in sorted(names, key=id_order):
            path = folder / name
            if path.suffix.lower() not in suffixes or name.startswith("."):
                continue
            place = Place(path.as_posix())
            if not _ITEM_NAME.fullmatch(path.stem):
                if name != "index.yml":
                    source.notes.append(Note(NoteKind.LEFT_OUT, "is not named as an item", place))
            elif not path.resolve().is_relative_to(root.resolve()):
                source.notes.append(Note(NoteKind.LEFT_OUT, "is a link out of the tree", place))
            else:
                _add_item(path, prefix, layouts, source)
    if not source.document_parents:
        raise InputError(str(root), None, f"is a folder with no Doorstop document ({CONFIG})")


def _walk(root: Path) -> Iterator[tuple[Path, list[str]]]:
    def refuse(error: OSError) -> None:
        raise InputError(str(error.filename), None, f"cannot be read: {error.strerror}")

    for folder, folders, names in os.walk(root, onerror=refuse):
        skipped = ".doorstop.skip-all" in names
        folders[:] = [] if skipped else sorted(set(folders) - _NEVER_SEARCHED)
        if not skipped:
            yield Path(folder), names


def _text_of(path: Path) -> str:
    name = path.as_posix()
    return decode(read_bytes(".", name, MAX_ITEM_BYTES), name).text


def _open_document(
    folder: Path, names: list[str], source: ImportSource
) -> tuple[str, tuple[str, ...]] | None:
    """The document's prefix and the suffixes of its items."""
    path = (folder / CONFIG).as_posix()
    if ".doorstop.skip" in names:
        source.notes.append(Note(NoteKind.LEFT_OUT, "is marked .doorstop.skip", Place(path)))
        return None
    config = load_yaml(_text_of(folder / CONFIG), path)
    settings = config.get("settings") if isinstance(config, dict) else None
    if not isinstance(settings, dict) or not isinstance(settings.get("prefix"), str):
        raise InputError(path, None, "has no `settings.prefix`")
    prefix = settings["prefix"].strip()
    source.document_parents[prefix] = flatten(settings.get("parent")).strip()
    is_markdown = flatten(settings.get("itemformat")).strip() == "markdown"
    return prefix, (".md",) if is_markdown else (".yml", ".yaml")


def _add_item(
    path: Path, document: str, layouts: dict[tuple[str, ...], Layout], source: ImportSource
) -> None:
    place = Place(path.as_posix())
    text = _text_of(path)
    is_markdown = path.suffix.lower() == ".md"
    data = _markdown_item(text, place.path) if is_markdown else load_yaml(text, place.path)
    if not isinstance(data, dict) or not _ITEM_KEYS & data.keys():
        source.notes.append(Note(NoteKind.LEFT_OUT, "has none of an item's keys", place))
        return
    values = {"Doorstop.UID": path.stem}
    for key, value in data.items():
        is_default = key == "derived" and not is_true(flatten(value))
        if key not in _NOT_ATTRIBUTES and not is_default and flatten(value).strip():
            values[_RENAMED.get(key) or key] = flatten(value)
    names = tuple(sorted({*values, *_RENAMED.values()}))
    record = SourceRecord(place, layouts.setdefault(names, Layout(names, place)), values, path.stem)
    record.document = document
    record.is_prose = not _flag(data, "normative", place)
    record.is_inactive = not _flag(data, "active", place)
    source.records.append(record)
    links = data.get("links") or []
    for link in links if isinstance(links, list) else [links]:
        for target in link if isinstance(link, dict) else [flatten(link)]:
            source.relations.append(Relation(place, record.key, target, "satisfies", {}, record))


def _flag(data: dict[str, Any], key: str, place: Place) -> bool:
    # A slip read as false would take the item out of the audit.
    typed = flatten(data.get(key, "true"))
    if not (is_true(typed) or is_false(typed)):
        raise InputError(*place, f"`{key}` must be true or false")
    return is_true(typed)


def _markdown_item(text: str, path: str) -> Any:
    lines = split_lines(text)
    fences = [index for index, line in enumerate(lines) if line.rstrip() == "---"]
    if len(fences) < 2 or any(line.strip() for line in lines[: fences[0]]):
        return None
    data = load_yaml("\n".join(lines[: fences[1]]), path) or {}
    if isinstance(data, dict):
        body = "\n".join(lines[fences[1] + 1 :]).strip()
        if body.startswith("# "):
            data["header"], _, body = body[2:].partition("\n")
        data["text"] = body
    return data
