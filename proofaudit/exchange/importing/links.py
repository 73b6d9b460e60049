"""Resolves the links in cells and relations to ids, and accounts for each."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from proofaudit.exchange.importing.items import Item, is_number, plain
from proofaudit.exchange.importing.summary import ImportTally, Skipped
from proofaudit.exchange.records.columns import option
from proofaudit.exchange.records.fields import (
    FIELDS,
    UNRESOLVED,
    Shape,
    entries,
    field_named,
    mark_of,
    own_field,
)
from proofaudit.exchange.records.id_cells import AmbiguousCell, split_ids
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import ImportSource, Note, NoteKind, Place, Relation
from proofaudit.exchange.records.vocabulary import link_meaning
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold, shorten

_STORED = [name for name, field in FIELDS.items() if field.holds_links and field.keys]


class Linker:
    """`known_as` holds the ids that earlier imports gave to keys."""

    def __init__(
        self,
        items: list[Item],
        requirements: Mapping[str, Requirement],
        known_as: Mapping[str, str],
        mapping: ImportMapping,
        prefix: str,
    ) -> None:
        self.items = items
        self.requirements = requirements
        self.mapping = mapping
        self.prefix = prefix
        self.tally = ImportTally()
        self.by_key: dict[str, Item] = {}
        self.by_name: dict[str, dict[str, Item]] = defaultdict(dict)
        """By folded id, then by document."""
        # A requirement goes before a heading of the same name.
        for item in sorted(items, key=lambda item: bool(item.skipped)):
            self.by_key.setdefault(item.record.key, item)
            self.by_name[fold(item.foreign_id)].setdefault(item.record.document, item)
        for item in items:
            self.by_name[fold(item.id)].setdefault(item.record.document, item)
        self.by_key.pop("", None)
        self.by_name.pop("", None)
        self.outside = {fold(key): x for key, x in known_as.items() if x in requirements}
        self.outside |= {fold(identifier): identifier for identifier in requirements}
        self.unresolved: dict[Item, list[str]] = defaultdict(list)
        self.found: dict[Item, dict[str, dict[str, None]]] = defaultdict(dict)

    # Implements: SW-REQ-501
    def link(self, source: ImportSource) -> list[Note]:
        """Fill each item's link fields."""
        for item in self.items:
            self.add_cells(item)
        notes = self.add_relations(source.relations)
        has_children = any(name == "children" for x in self.items for name, _ in x.link_cells)
        own_kinds = {name for found in self.found.values() for name in found if own_field(name)}
        is_table = source.format in ("csv", "xlsx")
        for item in self.items:
            stated = {name for name, _ in item.link_cells}
            if not is_table or (not item.is_export and (source.relations or has_children)):
                stated.update(_STORED, own_kinds)
            if not item.skipped:
                self.fill(item, stated)
        return notes

    def fill(self, item: Item, stated: set[str]) -> None:
        if names := self.unresolved.get(item):
            listed = item.values.get(UNRESOLVED, "").split("\n")
            item.values[UNRESOLVED] = "\n".join(filter(None, dict.fromkeys(listed + names)))
        stored = [*_STORED, *filter(own_field, sorted({*stated, *self.found[item]}))]
        found = {name: list(self.found[item].get(name, ())) for name in stored}
        stated.update(name for name in stored if found[name])
        # Only our own format tells `parent` from `satisfies`; elsewhere a parent is both.
        parents = found["parent"][1:] if item.is_export else found["parent"]
        found["satisfies"] = list(dict.fromkeys(parents + found["satisfies"]))
        if parents or ("parent" in stated and not item.is_export):
            stated.add("satisfies")
        for name in stated.intersection(stored):
            is_single = field_named(name).shape is Shape.LINK
            item.values[name] = "".join(found[name][:1]) if is_single else found[name]

    def add_cells(self, item: Item) -> None:
        for name, cell in item.link_cells:
            try:
                links = list(split_ids(cell, self.find, self.meaning))
            except AmbiguousCell as doubt:
                self.tally.read += 1
                self.tally.skips.append(
                    Skipped(f"{item.id} → {cell}", str(doubt), item.record.place)
                )
                self.unresolved[item.repeats or item].append(plain(cell))
                continue
            for role, other in links:
                self.add(item, self.find(other, item), role or name, item.record.place, other)
        criteria = item.values.get("criteria", ())
        is_intact = item.stamp and item.stamp.holds(
            "criteria", mark_of(FIELDS["criteria"], criteria)
        )
        for criterion in criteria:
            if "derived_reqs" in criterion:
                place, names = item.record.place, criterion["derived_reqs"]
                targets = [(self.find(x, item) or (x if is_intact else None), x) for x in names]
                ids = [self.add(item, target, "criteria", place, x) for target, x in targets]
                criterion["derived_reqs"] = list(filter(None, ids))

    def add_relations(self, relations: list[Relation]) -> list[Note]:
        by_record = {item.record: item for item in self.items}
        unknown: Counter[str] = Counter()
        first: dict[str, Place] = {}
        details: dict[Item, list[str]] = defaultdict(list)
        for relation in relations:
            meaning = self.meaning(relation.type)
            origin = by_record[relation.holder] if relation.holder else self.find(relation.source)
            target = self.find(relation.target)
            if meaning == "criteria" and isinstance(origin, Item) and origin.is_export:
                continue  # Shown for other tools; the criterion itself holds the link.
            names = relation.target, relation.source
            if not self.add(origin, target, meaning or "satisfies", relation.place, *names):
                continue
            if not meaning:
                unknown[relation.type] += 1
                first.setdefault(relation.type, relation.place)
            if isinstance(origin, Item):
                other = _id_of(target, relation.target)
                details[origin] += [f"{other}: {k} = {v}" for k, v in relation.values.items()]
        for item, lines in details.items():
            if lines:
                (item.repeats or item).keep("Link Attributes", "\n".join(lines))
        return [
            Note(
                NoteKind.UNKNOWN_LINK_TYPE,
                f"links of the type `{name}` ({count}) are read as: the source satisfies the "
                f"target. If that is wrong, say so, as in {option('--link-type', name, 'related')}",
                first[name],
            )
            for name, count in unknown.items()
        ]

    def meaning(self, name: str) -> str | None:
        own = own_field(name)
        is_kind = own is not None and own.holds_links
        return self.mapping.get("link_types", name) or (name if is_kind else link_meaning(name))

    def find(self, name: str, near: Item | None = None) -> Item | str | None:
        """An item of the source, or else the id of a requirement of the project."""
        if near is None and name in self.by_key:
            return self.by_key[name]
        folded = fold(plain(name))
        if same := self.by_name.get(folded):
            local = same.get(near.record.document) if near else None
            if local and local is not near and not local.skipped:
                return local
            return next((item for item in same.values() if item is not near), near)
        if self.prefix and (own := self.outside.get(fold(self.prefix) + folded)):
            return own
        # With a prefix, a bare number is this source's own, and no other's.
        return None if self.prefix and is_number(folded) else self.outside.get(folded)

    def add(
        self,
        origin: Item | str | None,
        target: Item | str | None,
        meaning: str,
        place: Place,
        target_name: str,
        origin_name: str = "",
    ) -> str | None:
        """Record one link. The target's id, if it is written."""
        self.tally.read += 1
        if meaning == "children":
            origin, target, origin_name, target_name = target, origin, target_name, origin_name
            meaning = "satisfies"
        origin, target = _original(origin), _original(target)
        origin_id, target_id = _id_of(origin, origin_name), _id_of(target, target_name)
        reason = self.obstacle(origin, target, meaning, origin_id, target_id)
        if not reason and isinstance(origin, Item):
            targets = self.found[origin].setdefault(meaning, {})
            is_single = meaning != "parent" and field_named(meaning).shape is Shape.LINK
            if target_id in targets and meaning != "criteria":
                reason = "repeats another link"
            elif targets and is_single:
                reason = "a requirement has only one replacement"
            else:
                targets[target_id] = None
                self.tally.written += 1
                return target_id
        if target is None and isinstance(origin, Item) and meaning != "skip":
            self.unresolved[origin].append(target_id or "?")
        elif origin is None and isinstance(target, Item) and meaning != "skip":
            self.unresolved[target].append(origin_id or "?")
        what = f"{shorten(origin_id, 60) or '?'} → {shorten(target_id, 60) or '?'}"
        self.tally.skips.append(Skipped(what, reason, place))
        return None

    def obstacle(
        self,
        origin: Item | str | None,
        target: Item | str | None,
        meaning: str,
        origin_id: str,
        target_id: str,
    ) -> str:
        if meaning == "skip":
            return "the mapping skips its type"
        if origin is None and target is None:
            return "dangles: neither end exists"
        if not isinstance(origin, Item):
            return "starts outside this source" if origin else "dangles: its start does not exist"
        if origin.skipped:
            return "starts at an item that is left out"
        if target is None and origin.stamp and origin.stamp.lists(meaning, target_id):
            return ""  # It dangled in the exported project too, and stays the error that it was.
        local = self.requirements.get(origin_id)
        if local and (target is None or target is origin):
            # Already written so here; it is for the audit to report.
            held = [link.target for link in local.links] + entries(local.get("traces", "related"))
            if target_id in held:
                return ""
        if target is None:
            return "dangles: its target does not exist"
        if isinstance(target, Item) and target.skipped:
            return "ends at an item that is left out"
        return "links an item to itself" if origin_id == target_id else ""


def _original(end: Item | str | None) -> Item | str | None:
    return (end.repeats or end) if isinstance(end, Item) else end


def _id_of(end: Item | str | None, typed: str) -> str:
    if isinstance(end, Item):
        return end.id or end.foreign_id or end.record.key
    return end or typed
