"""Which spec each new item joins, and the specs that the project must gain."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from proofaudit.exchange.importing.identity import safe_name
from proofaudit.exchange.importing.items import Item
from proofaudit.exchange.records.fields import entries
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.vocabulary import LEVELS, level_named_in, simplify
from proofaudit.model.requirement import Requirement, Spec

PREFIXES = {
    "stakeholder": "STK-REQ",
    "system": "SYS-REQ",
    "software": "SW-REQ",
    "interface": "INT-REQ",
}
_ABOVE = {
    "system": ("stakeholder",),
    "software": ("system", "stakeholder"),
    "interface": ("system", "stakeholder"),
}
_RANK = {"stakeholder": 0, "system": 1}
_MAX_PATH = 200


def mapped_level(item: Item, mapping: ImportMapping) -> str | None:
    names = (*_own_words(item), _stem(item.foreign_id), item.record.document)
    return next(filter(None, (mapping.get("levels", name) for name in names if name)), None)


class Levels:
    def __init__(
        self, specs: Iterable[Spec], document_parents: Mapping[str, str], mapping: ImportMapping
    ) -> None:
        self.existing = {spec.path: spec for spec in specs}
        self.added: dict[str, Spec] = {}
        self.document_parents = document_parents
        self.mapping = mapping
        self.by_document: dict[str, Spec] = {}

    def spec_for(self, item: Item) -> Spec:
        document, path = item.record.document, item.steering.get("spec", "")
        stated = mapped_level(item, self.mapping)
        level = stated or self.evident_level(item)
        if path in self.existing:
            return self.existing[path]
        for spec in self.existing.values():
            if (
                spec.prefix
                and spec.prefix == _stem(item.foreign_id)
                and stated in (None, spec.type)
            ):
                self.by_document.setdefault(document, spec)
                return spec
        if path and len(path) < _MAX_PATH and all(x and safe_name(x) == x for x in path.split("/")):
            return self.at(path, level if item.steering.get("level") else None, "")
        if document in self.document_parents:
            level = level or ("software" if self.document_parents[document] else "system")
            spec = self.at(f"specs/{safe_name(document).lower() or level}", level, document)
            return self.by_document.setdefault(document, spec)
        level = level or "system"
        known = next((spec for spec in self.existing.values() if spec.type == level), None)
        return known or self.at(f"specs/{level}", level, "")

    def evident_level(self, item: Item) -> str | None:
        if stated := LEVELS.get(simplify(item.steering.get("level", ""))):
            return stated
        if item.is_contract:
            return "interface"
        named = map(level_named_in, (_stem(item.foreign_id), *_own_words(item)))
        # A document about an interface holds plain requirements too.
        by_title = level_named_in(item.record.document)
        return next(filter(None, named), None if by_title == "interface" else by_title)

    def keep_apart(self, items: list[Item]) -> None:
        """Ids of no known level that mostly satisfy another family's are a level of their own."""
        by_id, families = {item.id: item for item in items}, defaultdict(list)
        for item in items:
            is_placed = item.steering.get("spec") or item.record.document in self.document_parents
            if not (is_placed or mapped_level(item, self.mapping) or self.evident_level(item)):
                families[_stem(item.id)].append(item)
        lower = []
        for stem, members in families.items():
            spec = members[0].spec
            targets = [x for item in members for x in entries(item.values.get("satisfies"))]
            above = [
                x for x in targets if x in by_id and by_id[x].spec == spec and _stem(x) != stem
            ]
            if stem and spec and spec.prefix != stem and 2 * len(above) > len(targets):
                lower.append(stem)
        for stem in lower:
            for item in families[stem]:
                item.spec = self.at(f"specs/{safe_name(stem).lower()}", "software", stem)

    def at(self, path: str, level: str | None, prefix: str) -> Spec:
        if path in self.existing:
            return self.existing[path]
        return self.added.setdefault(path, Spec(path, prefix, level or ""))

    def new_specs(self, items: list[Item], requirements: Mapping[str, Requirement]) -> list[Spec]:
        """With the prefix and the parent that their items' ids and links show."""
        members: dict[str, list[Item]] = defaultdict(list)
        homes = {r.id: r.spec for r in requirements.values()}
        for item in items:
            if item.spec and item.id not in requirements:
                members[item.spec.path].append(item)
                homes[item.id] = item.spec
        specs = sorted((x for x in self.added.values() if x.path in members), key=_order)
        known = [*self.existing.values(), *specs]
        parents = {spec.path: spec.parent_spec for spec in known}
        for spec in specs:
            candidates = self.parents_of(spec, members[spec.path], homes, known)
            fitting = (
                x for x in candidates if x in parents and not _reaches(parents, x, spec.path)
            )
            parents[spec.path] = next(fitting, None)
        return [
            replace(x, prefix=x.prefix or _prefix(x, members[x.path]), parent_spec=parents[x.path])
            for x in specs
        ]

    def parents_of(
        self, spec: Spec, members: list[Item], homes: dict[str, Spec], known: list[Spec]
    ) -> list[str]:
        """Paths, the likeliest first."""
        if (document := members[0].record.document) in self.document_parents:
            parent = self.by_document.get(self.document_parents[document])
            return [parent.path] if parent else []
        linked = Counter(
            homes[target].path
            for item in members
            for target in entries(item.values.get("satisfies"))
            if target in homes and _order(homes[target])[0] <= _order(spec)[0]
        )
        usual = [x.path for level in _ABOVE.get(spec.type, ()) for x in known if x.type == level]
        return [path for path, _ in linked.most_common()] + usual


def _own_words(item: Item) -> tuple[str, ...]:
    return item.steering.get("level", ""), item.steering.get("item_type", ""), item.record.type


def _order(spec: Spec) -> tuple[int, bool]:
    return _RANK.get(spec.type, 2), spec.type == "interface"


def _reaches(parents: dict[str, str | None], start: str | None, goal: str) -> bool:
    while start and start != goal:
        start = parents.get(start)
    return start == goal


def _stem(identifier: str) -> str:
    """`SYS-REQ` for `SYS-REQ-012`."""
    match = re.match(r"([^\W\d_][^\d\s]*?)[-_. ]?[0-9]", identifier[:100])
    return match[1] if match else ""


def _prefix(spec: Spec, members: list[Item]) -> str:
    [(stem, count)] = Counter(_stem(item.id) for item in members).most_common(1)
    return stem if stem and 2 * count > len(members) else PREFIXES.get(spec.type, "REQ")
