"""What each source held when it was last imported.

With it, an import can tell a change in the source from a change made here.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from proofaudit.edits.files.plan import Plan
from proofaudit.exchange.importing.items import Item, is_number
from proofaudit.exchange.records.fields import comparable, digest
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.schema import is_valid

LEDGER_PATH = "proof.import.lock"
LEDGER_VERSION = 1

Baseline = dict[str, Any]
"""By field: a list as it was, a status as it was, and other text as its digest."""


@dataclass(slots=True)
class Entry:
    id: str
    fields: Baseline
    stamp: str = ""
    """For a row of an export, the name of its stamp."""


@dataclass(slots=True)
class ImportHistory:
    """The imports of one source."""

    format: str
    is_export: bool = False
    prefix: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)
    """By item key."""

    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries.values()}


Ledger = dict[str, ImportHistory]


def read_ledger(plan: Plan) -> Ledger:
    content = plan.read(LEDGER_PATH)
    if content is None:
        return {}
    text = decode(content, LEDGER_PATH).text
    advice = "restore it from git, or delete it and import each source with --overwrite"
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise InputError(LEDGER_PATH, line, f"is not valid JSON; {advice}") from None
    if not is_valid(data, "import-lock"):
        cause = f"is not a version {LEDGER_VERSION} import record; {advice}"
        raise InputError(LEDGER_PATH, None, cause)
    return {
        name: ImportHistory(
            source["format"],
            source["is_export"],
            source["prefix"],
            {
                key: Entry(x["id"], x["fields"], x.get("stamp", ""))
                for key, x in source["items"].items()
            },
        )
        for name, source in data["sources"].items()
    }


def render_ledger(ledger: Ledger) -> str:
    """JSON with one item a line, so that git can merge it."""
    sources = []
    for name, history in sorted(ledger.items()):
        head = {"format": history.format, "is_export": history.is_export, "prefix": history.prefix}
        items = ",\n".join(
            f"    {json.dumps(key)}: {_render_entry(x)}"
            for key, x in sorted(history.entries.items())
        )
        sources.append(
            f'  {json.dumps(name)}: {json.dumps(head)[:-1]}, "items": {{\n{items}\n  }}}}'
        )
    body = ",\n".join(sources)
    return f'{{"format_version": {LEDGER_VERSION}, "sources": {{\n{body}\n}}}}\n'


def _render_entry(entry: Entry) -> str:
    stamp = {"stamp": entry.stamp} if entry.stamp else {}
    return json.dumps({"id": entry.id, "fields": entry.fields, **stamp}, sort_keys=True)


def known_ids(ledger: Ledger) -> dict[str, str]:
    """Ids by the names that their sources use, for links from one source into another."""
    return {
        name: entry.id
        for history in ledger.values()
        for key, entry in history.entries.items()
        for name in (key, key.partition(" ")[0] if history.format == "reqif" else key)
        if not is_number(name)
    }


def earlier_name(ledger: Ledger, name: str, items: list[Item], prefix: str | None) -> str | None:
    """The name under which this source was imported before.

    Its items tell more than its name does: exports carry a date, or are all called `export.csv`.
    """
    scores = {}
    for known, history in ledger.items():
        if history.is_export == items[0].is_export and prefix in (None, history.prefix):
            by_id = history.by_id()
            shared = sum(_is_known(item, history, by_id, known == name) for item in items)
            # Sharing under half of the smaller of the two, it is another source.
            if shared and (known == name or 2 * shared >= min(len(history.entries), len(items))):
                scores[known] = shared, known == name
    return max(scores, key=scores.__getitem__, default=None)


def _is_known(item: Item, history: ImportHistory, by_id: dict[str, Entry], same_name: bool) -> bool:
    entry = history.entries.get(item.key) or by_id.get(history.prefix + item.foreign_id)
    if entry and not same_name and is_number(item.foreign_id):
        # Many sources have an item 1.
        return digest(comparable(item.text)) in entry.fields.values()
    return entry is not None
