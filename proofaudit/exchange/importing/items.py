"""Records as requirements to be: fields filled, statuses understood, headings set aside."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from proofaudit.exchange.records.columns import Columns, near_misses, option, recognise
from proofaudit.exchange.records.criteria import parse_criteria
from proofaudit.exchange.records.fields import (
    CONTRACT_FIELDS,
    FIELDS,
    Shape,
    attribute_field,
    field_named,
    own_field,
)
from proofaudit.exchange.records.http_calls import has_method_name, is_http_method, joined
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.rich_text import without_markup
from proofaudit.exchange.records.source import (
    ImportSource,
    Note,
    NoteKind,
    RecordLayout,
    SourceRecord,
)
from proofaudit.exchange.records.stamp import Stamp, read_stamp
from proofaudit.exchange.records.vocabulary import ITEM_TYPES, LEVELS, NO_VALUE, STATUSES, simplify
from proofaudit.model.requirement import Spec
from proofaudit.model.spelling import one_line

_LIST_SEPARATOR = re.compile(r"[,;\n]")
_NUMBER = re.compile(r"[0-9.]+")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum", "summe")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(slots=True, eq=False)
class Item:
    record: SourceRecord
    is_export: bool
    values: dict[str, Any] = field(default_factory=dict)
    """By field name. A field that the source has, but leaves empty here, is empty."""
    link_cells: list[tuple[str, str]] = field(default_factory=list)
    """A field and its text, until the ids in it are resolved."""
    steering: dict[str, str] = field(default_factory=dict)
    """The fields that have no key in a requirement file."""
    unknown_status: str = ""
    skipped: str = ""
    """Why it is left out."""
    repeats: "Item | None" = None
    key: str = ""
    """What tells it from the source's other items, from one import to the next."""
    id: str = ""
    spec: Spec | None = None
    stamp: Stamp | None = None

    @property
    def foreign_id(self) -> str:
        return self.steering.get("id", "")

    @property
    def is_contract(self) -> bool:
        return any(self.values.get(name) for name in CONTRACT_FIELDS)

    @property
    def text(self) -> str:
        return str(self.values.get("description") or self.values.get("title") or "")

    def keep(self, name: str, text: str) -> None:
        """Keep `text` as an attribute, unless the source has one of that name."""
        name = attribute_field(name).name
        self.values[name] = self.values.get(name) or text


def is_number(identifier: str) -> bool:
    return bool(_NUMBER.fullmatch(identifier))


def plain(text: str) -> str:
    """An id as it looks: one form of each accent and space, and nothing invisible."""
    return one_line(unicodedata.normalize("NFC", text).translate(_INVISIBLE))


def read_items(source: ImportSource, mapping: ImportMapping) -> tuple[list[Item], dict[str, str]]:
    """An item for each record, and what became of each column."""
    filled: dict[RecordLayout, set[str]] = defaultdict(set)
    methods: dict[RecordLayout, set[str]] = defaultdict(set)
    for record in source.records:
        filled[record.layout].update(record.values)
        methods[record.layout].update(
            name for name, x in record.values.items() if has_method_name(name) and is_http_method(x)
        )
    columns = {x: _columns(x, names, methods[x], mapping) for x, names in filled.items()}
    source.notes += _near_miss_notes(columns, filled, mapping)
    items = [_item(record, columns[record.layout], mapping) for record in source.records]
    # Polarion gives requirements a chapter name too, but then its headings have a type.
    types_tell = any(_kind(item, mapping) == "heading" for item in items)
    for item in items:
        has_ids = "id" in columns[item.record.layout].fields.values()
        item.skipped = _reason_to_skip(item, mapping, has_ids=has_ids, types_tell=types_tell)
        if heading := item.steering.get("heading"):
            if item.values.get("title") not in (None, "", heading):
                item.keep("Name", item.values["title"])
            item.values["title"] = heading
    outcome = {
        name: meaning
        if meaning in FIELDS or meaning == "skip" or own_field(meaning)
        else "attribute"
        for layout, names in filled.items()
        for name, meaning in columns[layout].fields.items()
        if name in names
    }
    return items, outcome


def status_notes(items: list[Item]) -> list[Note]:
    unknown = [item for item in items if item.unknown_status and not item.skipped]
    first = {item.unknown_status: item for item in reversed(unknown)}
    return [
        Note(
            NoteKind.UNKNOWN_STATUS,
            f"the status `{status}` is unknown (items: {count}); a new item is a draft until you "
            f"say what it means, as in {option('--status', status, 'approved')}",
            first[status].record.place,
        )
        for status, count in Counter(item.unknown_status for item in unknown).items()
    ]


def _near_miss_notes(
    columns: dict[RecordLayout, Columns],
    filled: dict[RecordLayout, set[str]],
    mapping: ImportMapping,
) -> list[Note]:
    places = {
        (name, meaning): layout.place
        for layout in columns
        for name, meaning in near_misses(columns[layout], mapping)
        if name in filled[layout]
    }
    return [
        Note(
            NoteKind.NEAR_MISS,
            f"`{name}` is kept as an attribute, which no check reads. If it is the {meaning}, add "
            f"{option('--column', name, meaning)}; if not, {option('--column', name, 'attribute')}",
            place,
        )
        for (name, meaning), place in places.items()
    ]


def _columns(
    layout: RecordLayout, filled: set[str], methods: set[str], mapping: ImportMapping
) -> Columns:
    # A column with nothing in it is no rival, but is still a field that the source has.
    used = recognise(
        (name for name in layout.names if name in filled), layout.place, mapping, methods
    )
    fields, taken = dict(used.fields), {"id", *used.fields.values()}
    context = [name for name, meaning in fields.items() if meaning == "spec"]
    for name in layout.names:
        if name not in filled:
            meaning = recognise([name, *context], layout.place, mapping).fields[name]
            if meaning not in taken:
                fields[name] = meaning
                taken.add(meaning)
    return Columns(fields, used.is_export)


def _item(record: SourceRecord, columns: Columns, mapping: ImportMapping) -> Item:
    item = Item(record, columns.is_export)
    labels = {}
    for name, meaning in columns.fields.items():
        if meaning == "skip":
            continue
        target = field_named(meaning)
        labels[meaning] = name
        text = record.values.get(name, "").replace("\r\n", "\n").replace("\r", "\n")
        if not columns.is_export:
            text = unicodedata.normalize("NFC", without_markup(text)).replace("\xa0", " ").strip()
        if target.holds_links:
            item.link_cells.append((meaning, text))
        elif not target.keys:
            item.steering[meaning] = text.strip() if meaning == "heading" else plain(text)
        elif target.shape is Shape.LIST:
            parts = text.split("\n") if columns.is_export else _LIST_SEPARATOR.split(text)
            item.values[meaning] = [part.strip() for part in parts if part.strip()]
        elif target.shape is Shape.CRITERIA:
            item.values[meaning] = parse_criteria(text)
        else:
            is_dash = meaning in CONTRACT_FIELDS and text.lower() in NO_VALUE
            item.values[meaning] = "" if is_dash and not columns.is_export else text
    if columns.is_export:
        item.stamp = read_stamp(item.steering.get("stamp", ""), item.foreign_id)
    if own_type := mapping.get("own_types", item.steering.get("item_type", "")):
        item.values["Field: type"] = own_type
    if method := item.steering.get("method"):
        if path := item.values.get("signature"):
            item.values["signature"] = joined(method, path)
        else:
            item.keep(labels["method"], method)
    if is_number(item.foreign_id):
        item.steering["id"] = plain(record.id_prefix + item.foreign_id)
    if kind := item.steering.get("item_type"):
        is_of_contract = item.is_contract and simplify(labels["item_type"]) == "type"
        if is_of_contract and "interface_type" not in item.values:
            item.values["interface_type"] = item.steering.pop("item_type")
        else:
            item.keep(labels["item_type"], kind)
    if record.type and not columns.is_export:
        item.keep("Object Type", record.type)
    level = item.steering.get("level", "")
    if level and not columns.is_export and simplify(level) not in LEVELS:
        item.keep(labels["level"], level)
    _read_status(item, mapping)
    return item


def _read_status(item: Item, mapping: ImportMapping) -> None:
    typed = plain(item.values.pop("status", ""))
    status = mapping.get("statuses", typed) or STATUSES.get(simplify(typed))
    if item.is_export and typed == STATUSES.get(typed):
        status = typed
    if item.record.is_inactive:
        item.values["status"] = "retired"
    elif status:
        item.values["status"] = status
    elif typed and typed.lower() not in NO_VALUE:
        item.unknown_status = typed
        item.keep("Status", typed)


def _kind(item: Item, mapping: ImportMapping) -> str | None:
    names = [name for name in (item.steering.get("item_type"), item.record.type) if name]
    kinds = [mapping.get("item_types", name) for name in names]
    kinds += [ITEM_TYPES.get(simplify(name)) for name in names]
    return next(filter(None, kinds), None)


def _reason_to_skip(item: Item, mapping: ImportMapping, *, has_ids: bool, types_tell: bool) -> str:
    record, kind = item.record, _kind(item, mapping)
    groups = (record.document, item.steering.get("level", ""))
    if kind == "skip" or any(mapping.get("levels", name) == "skip" for name in groups):
        return "the mapping skips it"
    if kind == "heading" or record.is_prose:
        return "is a heading or prose"
    has_heading = bool(item.steering.get("heading"))
    is_typed = types_tell and bool(kind or record.type)
    if has_heading and not (item.values.get("description") or item.is_contract or is_typed):
        return "is a heading or prose"
    if record.key:
        return ""
    if len(record.values) == 1 and (has_ids or "caller" in item.values):
        return "has only one cell filled"
    cells = [simplify(cell) for cell in (item.foreign_id, item.text) if any(map(str.isalpha, cell))]
    if len(cells) == 1 and cells[0] in _TOTALS and not item.is_contract:
        return "is a row of totals"
    if not (item.foreign_id or item.text or item.is_contract):
        return "has no id and no text"
    return ""
