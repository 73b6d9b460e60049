"""The item types, link kinds and fields that a project declares."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from proofaudit.model.requirement import Direction, LinkKind


@dataclass(frozen=True, slots=True)
class ItemType:
    coverage: bool = True
    """Whether items of this type need code and tests, of their own or through their children."""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    item_types: Mapping[str, ItemType] = field(default_factory=dict)
    link_kinds: Mapping[LinkKind, Direction] = field(default_factory=dict)
    fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values that each may have, lowest first; none means any."""

    def needs_coverage(self, item_type: str) -> bool:
        return item_type not in self.item_types or self.item_types[item_type].coverage
