"""An import from end to end, as a plan of file changes and an account of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from proofaudit.edits.create import create_project, create_requirement, spec_entry
from proofaudit.edits.files.plan import Plan
from proofaudit.edits.ids import new_ids
from proofaudit.edits.lifecycle import editable
from proofaudit.exchange.formats.recognise import read_source
from proofaudit.exchange.importing.gaps import incomplete_contracts, stale_fields
from proofaudit.exchange.importing.identity import assign_ids, assign_keys
from proofaudit.exchange.importing.items import Item, is_number, read_items, status_notes
from proofaudit.exchange.importing.ledger import (
    LEDGER_PATH,
    Entry,
    ImportHistory,
    earlier_name,
    known_ids,
    read_ledger,
    render_ledger,
)
from proofaudit.exchange.importing.levels import PREFIXES, Levels, mapped_level
from proofaudit.exchange.importing.links import Linker
from proofaudit.exchange.importing.merge import baseline_of, last_import, merge, new_requirement
from proofaudit.exchange.importing.summary import ImportSummary, Skipped
from proofaudit.exchange.records.fields import Field, Shape
from proofaudit.exchange.records.mapping import ImportMapping, save_mapping
from proofaudit.exchange.records.source import Note, NoteKind
from proofaudit.exchange.records.stamp import removed_rows
from proofaudit.model.config import CONFIG_NAMES, Config
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.requirement import Requirement, id_order
from proofaudit.model.spelling import fold, listing, shorten
from proofaudit.project.load import read_project
from proofaudit.project.project import Project
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB
from proofaudit.readers.specs.requirement_file import MAX_REQUIREMENT_BYTES
from proofaudit.readers.stored.config import config_name


@dataclass(frozen=True, slots=True)
class ImportOptions:
    mapping: ImportMapping
    prefix: str | None = None
    overwrite: bool = False


def plan_import(path: Path, plan: Plan, cache: Cache, options: ImportOptions) -> ImportSummary:
    return _Import(path, plan, cache, options).run()


class _Import:
    def __init__(self, path: Path, plan: Plan, cache: Cache, options: ImportOptions) -> None:
        self.plan, self.options, self.mapping = plan, options, options.mapping
        self.source = read_source(path, plan.root, self.mapping)
        is_new = config_name(plan.root) is None
        self.project = (
            _empty_project(plan.root, cache) if is_new else read_project(plan.root, cache)
        )
        self.mapping.declare(self.project.config.vocabulary)
        self.ledger = read_ledger(plan)
        self.summary = ImportSummary(path.as_posix(), self.source.format, str(plan.root), is_new)
        self.unused_ids: dict[str, Iterator[str]] = {}
        self.taken_over: list[str] = []

    def run(self) -> ImportSummary:
        summary, project = self.summary, self.project
        every, summary.columns = read_items(self.source, self.mapping)
        assign_keys(every)
        items = [item for item in every if not item.skipped]
        if not items:
            reasons = listing(dict.fromkeys(f"{x.record.place} {x.skipped}" for x in every), 3)
            raise InputError(
                summary.source, None, f"holds no requirement{reasons and ': '}{reasons}"
            )
        name, history = self.history_of(items)
        own_specs = [x for x in project.config.specs if x not in project.config.foreign_specs]
        levels = Levels(own_specs, self.source.document_parents, self.mapping)
        for item in items:
            item.spec = levels.spec_for(item)
        summary.notes += self.source.notes + status_notes(items)
        summary.notes += assign_ids(items, project.requirements, history, self.new_id)
        self.refuse_strangers(items, history)
        linker = Linker(
            every, project.requirements, known_ids(self.ledger), self.mapping, history.prefix
        )
        summary.notes += linker.link(self.source)
        summary.links = linker.tally
        levels.keep_apart([item for item in items if item.id not in project.requirements])
        self.add_specs(levels, items)
        by_id = history.by_id()
        for item in items:
            if local := project.requirements.get(item.id):
                self.update(item, local, by_id.get(item.id))
            else:
                self.create(item)
        self.refuse_takeover()
        summary.notes += incomplete_contracts(items, project.requirements)
        summary.notes += stale_fields(items, project.requirements, by_id, self.mapping)
        self.account(every, history)
        self.remember(name, history, items)
        save_mapping(self.plan, self.mapping)
        summary.files = [change.path for change in self.plan.changes]
        return summary

    def history_of(self, items: list[Item]) -> tuple[str, ImportHistory]:
        is_export, name = items[0].is_export, self.source.name
        history = earlier_name(self.ledger, name, items, self.options.prefix)
        found = self.ledger[history] if history else ImportHistory(self.source.format, is_export)
        found.prefix = self.options.prefix or found.prefix
        while history is None and name in self.ledger:
            name += "+"
        return history or name, found

    def new_id(self, item: Item) -> str:
        assert item.spec
        prefix = item.spec.prefix or PREFIXES.get(item.spec.type, "REQ")
        if prefix not in self.unused_ids:
            spec = replace(item.spec, prefix=prefix)
            self.unused_ids[prefix] = new_ids(self.project, self.plan, spec)
        return next(self.unused_ids[prefix])

    def refuse_strangers(self, items: list[Item], history: ImportHistory) -> None:
        """Two sources that both count from 1 would overwrite each other."""
        known, own = self.project.requirements, history.by_id()
        met = [x for x in items if is_number(x.id) and x.id in known and x.id not in own]
        if met and not self.options.overwrite and not any(
            fold(item.text) == fold(known[item.id].description) for item in met
        ):  # fmt: skip
            raise ProofError(
                f"{self.source.name} uses ids that other requirements have here "
                f"({listing(item.id for item in met)}). Keep them apart with --prefix, "
                "or replace them with --overwrite."
            )

    def refuse_takeover(self) -> None:
        """An id in common does not show that the source is the newer, or even the same thing."""
        if self.taken_over and not self.options.overwrite:
            raise ProofError(
                f"{self.source.name} would replace values of requirements that were not imported "
                f"from it: {listing(self.taken_over)}. Replace them with --overwrite (add "
                "--dry-run --verbose to see how), or keep both with --prefix."
            )

    def add_specs(self, levels: Levels, items: list[Item]) -> None:
        specs = levels.new_specs(items, self.project.requirements)
        if self.summary.is_new_project:
            create_project(self.plan, self.project.config.name, specs)
            return
        for spec in specs:
            self.plan.yaml(self.project.config.path).append(("project", "specs"), spec_entry(spec))

    def create(self, item: Item) -> None:
        assert item.spec
        if path := self.project.unreadable.get(item.id):
            raise ProofError(
                f"{path} cannot be read, so it cannot be updated; run `proof validate`"
            )
        data = new_requirement(item)
        self.check_size(item, create_requirement(self.plan, item.spec, data))
        self.summary.created.append(item.id)
        if not data.get("description"):
            hint = "if an attribute holds it, name that with --column NAME=description"
            note = Note(NoteKind.NO_TEXT, f"{item.id} has no text; {hint}", item.record.place)
            self.summary.notes.append(note)

    def update(self, item: Item, local: Requirement, entry: Entry | None) -> None:
        earlier = last_import(item, entry, self.project)
        merged = merge(item, local, earlier, self.project, overwrite=self.options.overwrite)
        self.summary.notes += merged.notes
        if merged.replaced and entry is None:
            self.taken_over.append(f"{local.id} ({', '.join(merged.replaced)})")
        if (level := mapped_level(item, self.mapping)) and level != local.spec.type:
            message = f"{local.id} stays in {local.spec.path}; move its file to make it {level}"
            self.summary.notes.append(Note(NoteKind.LOCAL_EDIT, message, item.record.place))
        if not merged.changes:
            return
        editable(self.project, local.id)
        for field, value in merged.changes.items():
            self.write(local.path, field, value)
        self.check_size(item, local.path)
        self.summary.updated[local.id] = [field.name for field in merged.changes]

    def write(self, path: str, field: Field, value: Any) -> None:
        edit, outer = self.plan.yaml(path), field.keys[:-1]
        if outer and not isinstance(edit.get(outer) or {}, dict):
            raise InputError(path, None, f"`{outer[-1]}` must be a mapping to take {field.label}")
        if value or field.shape in (Shape.LIST, Shape.LINKS):
            edit.set(field.keys, value or [])
        else:
            edit.remove(field.keys)
            if outer and edit.get(outer) == {}:
                edit.remove(outer)

    def check_size(self, item: Item, path: str) -> None:
        if len(self.plan.read(path) or b"") > MAX_REQUIREMENT_BYTES:
            cause = f"{item.id} is larger than the limit of {MAX_REQUIREMENT_BYTES // MIB} MiB"
            raise InputError(*item.record.place, cause)

    def account(self, every: list[Item], history: ImportHistory) -> None:
        summary, known = self.summary, self.project.requirements
        written = {item.id: item for item in every if not item.skipped}
        summary.items.read, summary.items.written = len(every), len(written)
        summary.items.skips = [
            Skipped(_label(x), x.skipped, x.record.place) for x in every if x.skipped
        ]
        summary.inactive = sum(item.record.is_inactive for item in written.values())
        documents = [*self.source.document_parents, *(item.record.document for item in every)]
        summary.documents = list(filter(None, dict.fromkeys(documents)))
        expected = {entry.id for entry in history.entries.values()}
        if history.is_export:
            shared = {known[name].spec.path for name in written if name in known}
            removed = removed_rows(known, {name: x.stamp for name, x in written.items()})
            expected |= {name for name in removed if known[name].spec.path in shared}
        gone = (name for name in expected - written.keys() if name in known and known[name].is_live)
        summary.gone = sorted(gone, key=id_order)

    def remember(self, name: str, history: ImportHistory, items: list[Item]) -> None:
        has_changes = self.summary.created or self.summary.updated
        if history.is_export and not has_changes:
            return
        ids, by_id = {item.id for item in items}, history.by_id()
        entries = {key: entry for key, entry in history.entries.items() if entry.id not in ids}
        for item in items:
            earlier = last_import(item, by_id.get(item.id), self.project)
            stamp = item.stamp.name if item.stamp else ""
            entries[item.key] = Entry(item.id, baseline_of(item, earlier), stamp)
        if entries != history.entries:
            self.ledger[name] = replace(history, entries=entries)
            self.plan.write(LEDGER_PATH, render_ledger(self.ledger).encode())


def _label(item: Item) -> str:
    name = item.foreign_id or item.steering.get("heading") or item.text
    name = name or next(iter(item.record.values.values()), item.record.key)
    return shorten(f"{name} ({item.text})" if item.foreign_id and item.text else name, 70)


def _empty_project(root: Path, cache: Cache) -> Project:
    config = Config(CONFIG_NAMES[0], root.name, specs=())
    return Project(root, config, {}, (), (), {}, cache)
