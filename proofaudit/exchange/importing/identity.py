"""Gives each item a key that lasts between imports, and an id that is safe in a project."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from proofaudit.exchange.importing.items import Item, is_number, plain
from proofaudit.exchange.importing.ledger import ImportHistory
from proofaudit.exchange.records.fields import CONTRACT_FIELDS, comparable, digest
from proofaudit.exchange.records.source import Note, NoteKind
from proofaudit.model.spelling import fold, shorten

MAX_ID_BYTES = 120

_UNSAFE = re.compile(r"[^\w.-]+|\.{2,}")
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)


# Implements: SW-REQ-505
def safe_name(text: str) -> str:
    """`text` as one part of a path, on any system. It may be empty."""
    name = _UNSAFE.sub("-", text).strip("-.")
    if len(name.encode()) > MAX_ID_BYTES:
        name = f"{name.encode()[: MAX_ID_BYTES - 17].decode(errors='ignore')}-{digest(text)}"
    return _DEVICE.sub(r"\g<0>_", name, count=1) if _DEVICE.match(name) else name


def assign_keys(items: list[Item]) -> None:
    """Also sets aside a row that only repeats an earlier one, as in one row for each link."""
    seen: Counter[str] = Counter()
    originals: dict[tuple[str, ...], Item] = {}
    for item in items:
        if item.skipped:
            continue
        # Both, since some tools number their objects afresh in each export.
        name = " ".join(filter(None, dict.fromkeys((item.record.key, item.foreign_id))))
        if name:
            scope = item.record.document if is_number(name) else ""
            content = (name, scope, repr(sorted(item.values.items())))
            original = originals.setdefault(content, item)
            if original is not item:
                item.repeats, item.skipped = original, f"repeats {original.record.place}"
                continue
        else:
            parts = [item.values.get(x, "") for x in CONTRACT_FIELDS] if item.is_contract else []
            name = "~" + digest("\0".join(map(comparable, parts or [item.text])))
        if is_number(name) and item.record.document:
            name = f"{item.record.document}/{name}"
        seen[name] += 1
        item.key = name if seen[name] == 1 else f"{name}#{seen[name]}"


def assign_ids(
    items: list[Item],
    existing: Iterable[str],
    history: ImportHistory,
    new_id: Callable[[Item], str],
) -> list[Note]:
    """`existing` are the project's ids. An item that has one of them is that requirement."""
    spelling = {fold(identifier): identifier for identifier in existing}
    wanted = _wanted_ids(items, spelling, history.prefix)
    counts = Counter(map(fold, wanted.values()))
    taken: set[str] = set()

    def give(item: Item, identifier: str) -> None:
        if not item.id and identifier and fold(identifier) not in taken:
            item.id = spelling.get(fold(identifier), identifier)
            taken.add(fold(identifier))

    for item in items:
        if entry := history.entries.get(item.key):
            give(item, entry.id if fold(entry.id) in spelling else safe_name(entry.id))
    # Ids that need no change go first, so that a changed one never takes their place.
    for item in sorted(items, key=lambda item: wanted[item] != history.prefix + _given(item)):
        give(item, wanted[item])
    copies: Counter[str] = Counter()
    for item in items:
        while not item.id:
            copies[wanted[item]] += 1
            fresh = (
                f"{wanted[item]}-dup{copies[wanted[item]] + 1}" if wanted[item] else new_id(item)
            )
            if fold(fresh) not in spelling or wanted[item]:
                give(item, fresh)
    for item in items:
        if item.foreign_id and fold(item.id) != fold(item.foreign_id):
            item.keep("Source ID", item.foreign_id)
    return _notes(items, wanted, counts, history.prefix)


def _given(item: Item) -> str:
    return item.foreign_id or plain(item.record.key)


def _wanted_ids(items: list[Item], spelling: dict[str, str], prefix: str) -> dict[Item, str]:
    # DOORS numbers each module from 1.
    documents = defaultdict(set)
    for item in items:
        if is_number(item.foreign_id):
            documents[item.foreign_id].add(item.record.document)
    restarts = any(len(names) > 1 for names in documents.values())
    wanted = {}
    for item in items:
        name = _given(item)
        if restarts and is_number(name):
            name = f"{item.record.document}-{name}"
        name = name and prefix + name
        wanted[item] = name if fold(name) in spelling else safe_name(name)
    return wanted


def _notes(
    items: list[Item], wanted: dict[Item, str], counts: Counter[str], prefix: str
) -> list[Note]:
    notes = []
    for item in items:
        given, place = _given(item), item.record.place
        if not given:
            message = f"has no id, so it is {item.id}; it is known again by what it says"
            notes.append(Note(NoteKind.GENERATED_ID, message, place))
        elif wanted[item] and counts[fold(wanted[item])] > 1:
            message = f"the id `{shorten(given, 60)}` is repeated; this one is {item.id}"
            notes.append(Note(NoteKind.REPEATED_ID, message, place))
        elif fold(item.id) != fold(prefix + given):
            message = f"the id `{shorten(given, 60)}` is {item.id} here"
            notes.append(Note(NoteKind.CHANGED_ID, message, place))
    return notes
