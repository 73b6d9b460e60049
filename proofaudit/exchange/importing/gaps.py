"""Notes on what a source leaves out, where the audit would then pass on too little."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from proofaudit.exchange.importing.items import Item
from proofaudit.exchange.importing.ledger import Entry
from proofaudit.exchange.importing.merge import dropped_fields
from proofaudit.exchange.records.columns import option
from proofaudit.exchange.records.fields import FIELDS, mark_of, value_at
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import Note, NoteKind
from proofaudit.model.requirement import TERMINAL_STATUSES, Requirement
from proofaudit.model.spelling import listing


def incomplete_contracts(items: list[Item], known: Mapping[str, Requirement]) -> Iterator[Note]:
    contracts = [
        item
        for item in items
        if item.is_contract
        and not item.is_export
        and item.values.get("status") not in TERMINAL_STATUSES
    ]
    for part in ("callee", "signature"):
        lacking = [
            item
            for item in contracts
            if not item.values.get(part)
            and not (item.id in known and known[item.id].text("interface", part))
        ]
        if lacking:
            message = (
                f"contracts with no {part} cannot be checked for duplicates: {_ids(lacking)}. "
                f"If a column holds it, say so with --column NAME={part}"
            )
            yield Note(NoteKind.INCOMPLETE_CONTRACT, message, lacking[0].record.place)


def stale_fields(
    items: list[Item],
    known: Mapping[str, Requirement],
    earlier: Mapping[str, Entry],
    mapping: ImportMapping,
) -> Iterator[Note]:
    stale = defaultdict(list)
    for item in items:
        if item.id in known and item.id in earlier:
            fields = earlier[item.id].fields
            for name in dropped_fields(item, fields):
                here = mark_of(FIELDS[name], value_at(known[item.id].data, FIELDS[name].keys))
                if here == fields[name] or (isinstance(here, list) and {*here} & {*fields[name]}):
                    stale[name].append(item)
    for name, holders in stale.items():
        if mapping.get("columns", label := FIELDS[name].label) != "skip":
            message = (
                f"the source no longer gives `{name}`, so its old value stays in {_ids(holders)}. "
                f"Name a renamed column with --column NAME={name}, "
                f"or accept this with {option('--column', label, 'skip')}"
            )
            yield Note(NoteKind.DROPPED_FIELD, message, holders[0].record.layout.place)


def _ids(items: list[Item]) -> str:
    return listing((item.id for item in items), 3)
