"""Finds a Doorstop tree's documents and their items. No hook or validator is ever run."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import id_order
from proofaudit.readers.io.text import MIB
from proofaudit.readers.specs.formats.doorstop.item_file import DoorstopItem, parse_item
from proofaudit.readers.specs.formats.doorstop.uid import is_uid, uid_key
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, is_under, joined
from proofaudit.readers.yaml.values import load_yaml

CONFIG = ".doorstop.yml"
MAX_ITEM_BYTES = 8 * MIB

_NEVER_SEARCHED = frozenset({".tox", ".venv", "venv", "node_modules"})


@dataclass(frozen=True, slots=True)
class DoorstopDocument:
    config: str
    prefix: str
    parent: str
    suffixes: tuple[str, ...]
    reviewed: tuple[str, ...]
    """The further keys that its stamps cover."""

    @property
    def folder(self) -> str:
        return folder_of(self.config)


@dataclass
class DoorstopTree:
    documents: list[DoorstopDocument] = field(default_factory=list)
    items: list[DoorstopItem] = field(default_factory=list)
    document_of: dict[str, DoorstopDocument] = field(default_factory=dict)
    """By the path of an item."""
    faults: list[Fault] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """What Doorstop, too, takes for no item, and why."""

    def find(self, uid: str) -> DoorstopItem | None:
        return self._by_key.get(uid_key(uid))

    def resolve(self, uid: str) -> str:
        """The UID as its item's file spells it."""
        item = self.find(uid)
        return item.uid if item else self._unread.get(uid_key(uid), uid)

    def without_repeated_headings(self) -> Iterator[DoorstopItem]:
        """Doorstop lets documents share a UID. That does no harm in a heading."""
        for item in self.items:
            first = self.find(item.uid) or item
            if first is item or item.is_normative:
                yield item
            if first is not item and (first.uid != item.uid or not item.is_normative):
                self.faults.append(
                    Fault(
                        f"has the same UID as {first.path}, which is what links to it reach",
                        (Location(item.path),),
                        "Give it a UID of its own.",
                        severity=Severity.ERROR if item.is_normative else Severity.INFO,
                    )
                )

    @cached_property
    def _by_key(self) -> dict[tuple[str, int, str], DoorstopItem]:
        ranked = sorted(self.items, key=lambda item: not (item.is_active and item.is_normative))
        return {uid_key(item.uid): item for item in reversed(ranked)}

    @cached_property
    def _unread(self) -> dict[tuple[str, int, str], str]:
        return {uid_key(uid): uid for uid in self.unreadable}


def config_paths(paths: Sequence[str]) -> list[str]:
    hidden = [folder_of(path) for path in paths if path.endswith(".doorstop.skip-all")]
    return [
        path
        for path in paths
        if posixpath.basename(path) == CONFIG
        and _NEVER_SEARCHED.isdisjoint(path.split("/"))
        and not any(is_under(path, folder) for folder in hidden)
    ]


def read_tree(tree: SpecTree, paths: Sequence[str]) -> DoorstopTree:
    found = DoorstopTree()
    by_folder: dict[str, DoorstopDocument | None] = {
        folder_of(path): None for path in paths if path.endswith((CONFIG, ".doorstop.skip-all"))
    }
    for config in config_paths(paths):
        try:
            if tree.exists(joined(folder_of(config), ".doorstop.skip")):
                found.left_out.append((config, "is marked .doorstop.skip"))
            else:
                found.documents.append(_document(tree, config))
                by_folder[folder_of(config)] = found.documents[-1]
        except InputError as error:
            found.faults.append(Fault.of(error))
            found.unreadable[config] = config
    _put_in_order(found)
    for path in paths:
        folder, name = folder_of(path), posixpath.basename(path)
        while folder not in by_folder and folder != ".":
            folder = folder_of(folder)
        document = by_folder.get(folder)
        if document and name.lower().endswith(document.suffixes) and not name.startswith("."):
            found.document_of[path] = document
    parsed = tree.parse(parse_item, list(found.document_of), MAX_ITEM_BYTES)
    for path in sorted(parsed, key=id_order):
        _add(found, path, parsed[path])
    return found


def _add(found: DoorstopTree, path: str, item: DoorstopItem | InputError | None) -> None:
    uid = posixpath.splitext(posixpath.basename(path))[0]
    if not is_uid(uid):
        if uid != "index":
            found.left_out.append((path, "is not named as an item"))
        if isinstance(item, DoorstopItem) and item.values.keys() & {"links", "normative", "level"}:
            cause = "looks like an item, but Doorstop does not read it: its name is no UID"
            fix = "Rename it, as in REQ001 or REQ-NAME, or move it away."
            found.faults.append(Fault(cause, (Location(path),), fix, severity=Severity.WARNING))
    elif isinstance(item, InputError):
        found.faults.append(Fault.of(item))
        found.unreadable[uid] = path
    elif item:
        found.items.append(item)
    elif uid_key(uid)[0] == found.document_of[path].prefix.lower():
        found.items.append(DoorstopItem(path, {}, {}))
    else:
        found.left_out.append((path, "has none of an item's keys"))


def _document(tree: SpecTree, path: str) -> DoorstopDocument:
    config = load_yaml(tree.text(path), path)
    settings = _section(tree, path, config, "settings")
    prefix, parent, form = (settings.get(key) or "" for key in ("prefix", "parent", "itemformat"))
    if not (isinstance(prefix, str) and prefix.strip()):
        raise InputError(path, None, "has no `settings.prefix`")
    reviewed = _section(tree, path, config, "attributes").get("reviewed") or ()
    suffixes = (".md",) if str(form).strip() == "markdown" else (".yml", ".yaml")
    names = tuple(sorted(set(map(str, reviewed))))
    return DoorstopDocument(path, prefix.split()[0], str(parent).strip(), suffixes, names)


def _section(tree: SpecTree, path: str, config: Any, key: str) -> dict[str, Any]:
    value = config.get(key) if isinstance(config, dict) else None
    if isinstance(value, str):  # After `!include`.
        included = joined(folder_of(path), value)
        value = load_yaml(tree.text(included), included)
    return value if isinstance(value, dict) else {}


def _put_in_order(found: DoorstopTree) -> None:
    """Parents first."""
    parents = {document.prefix.lower(): document.parent.lower() for document in found.documents}

    def depth(document: DoorstopDocument) -> int:
        above = [document.prefix.lower()]
        while (parent := parents.get(above[-1])) and parent not in above:
            above.append(parent)
        return len(above)

    found.documents.sort(key=depth)
    for document in found.documents:
        if document.parent and document.parent.lower() not in parents and not found.unreadable:
            cause = f"names the parent document {document.parent}, and there is none"
            fix = "Correct `settings.parent`, or add that document's folder to `specs`."
            place = (Location(document.config),)
            found.faults.append(Fault(cause, place, fix, severity=Severity.WARNING))
