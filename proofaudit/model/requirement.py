"""Requirements, contracts and the links between them."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from proofaudit.model.location import KeyPath, Location

LIVE_STATUSES = ("draft", "review", "approved", "deprecated")
TERMINAL_STATUSES = ("superseded", "retired", "rejected")
OWN_FORMAT = "proof"
UNRESOLVED_LINKS = "Unresolved Links"
"""The attribute in which `proof import` keeps the ids that it could not link, one a line."""

_DIGITS = re.compile(r"([0-9]+)")


def id_order(identifier: str) -> tuple[str, str]:
    """A sort key under which REQ-9 comes before REQ-10."""
    parts = _DIGITS.split(identifier)
    for index in range(1, len(parts), 2):
        parts[index] = parts[index].zfill(20)
    return "".join(parts), identifier


def file_stem(identifier: str) -> str:
    """The part of a file's name that stands for an id. It never leaves its folder."""
    return re.sub(r"^\.|[^\w.-]", "_", identifier)


class LinkKind(StrEnum):
    PARENT = "parent"
    SATISFIES = "satisfies"
    DERIVES = "derives"
    """From an acceptance criterion down to a requirement in its `derived_reqs`."""
    REPLACED_BY = "replaced_by"

    @classmethod
    @functools.cache
    def _missing_(cls, value: object) -> "LinkKind":
        """A project's own kind, such as `LinkKind("mitigates")`."""
        kind = str.__new__(cls, value)
        kind._name_, kind._value_ = kind.upper(), str(value)
        return kind


class Direction(StrEnum):
    """Where a kind of link leads: to a parent, to a child, or to neither."""

    UP = "up"
    DOWN = "down"
    ACROSS = "across"


ANY_KIND = "any"
UPWARD = (LinkKind.PARENT, LinkKind.SATISFIES)
DIRECTIONS = dict.fromkeys(UPWARD, Direction.UP) | {LinkKind.DERIVES: Direction.DOWN}


class Link(NamedTuple):
    """`source`, whose file is `path`, names `target` at `keys`."""

    source: str
    target: str
    kind: LinkKind
    path: str
    keys: KeyPath
    line: int | None = None
    """Set where the file is no YAML of ours; `keys` then only name the field."""

    @property
    def location(self) -> Location:
        return Location(self.path, self.line) if self.line else Location(self.path, keys=self.keys)

    @property
    def field(self) -> str:
        return ".".join(key for key in self.keys if isinstance(key, str))


@dataclass(frozen=True, slots=True)
class Interface:
    """The call that a contract describes, as typed. A missing part is empty."""

    caller: str
    callee: str
    signature: str
    type: str


@dataclass(frozen=True, slots=True)
class Spec:
    """One level of requirements."""

    path: str
    prefix: str
    type: str
    parent_spec: str | None = None
    format: str = OWN_FORMAT
    item_type: str = ""
    """Of those of its items that name none."""
    exclude: tuple[str, ...] = ()
    """Globs of files that another tool's format leaves unread."""
    sources: str | None = None
    """Where `path` is an export: the folder that it was made from."""


@dataclass(frozen=True, slots=True, eq=False)
class Requirement:
    id: str
    path: str
    line: int
    """The line of `id`."""
    spec: Spec
    status: str
    """In lower case. A requirement with an unknown status counts as live."""
    links: tuple[Link, ...]
    data: Mapping[str, Any] = field(repr=False)
    """Every key of the file. Scalars are the text that was typed, or None."""
    content: bytes = field(repr=False)
    item_type: str = ""
    """As its file or its spec names it, if one does."""
    lines: Mapping[str, int] = field(default_factory=dict, repr=False)
    """In another tool's format, the line of each key of `data` that has one."""
    repository: str = ""
    """The name of the other repository that holds it; empty for the project's own."""

    @property
    def is_foreign(self) -> bool:
        """It is kept in another tool's format, which is read and never written."""
        return self.spec.format != OWN_FORMAT

    @property
    def is_derived(self) -> bool:
        """It says that it needs no parent."""
        typed = self.text("derived") or self.text("attributes", "derived")
        return typed.strip().lower() in ("true", "yes")

    @property
    def is_normative(self) -> bool:
        """False for a heading, a note or another project's item, of which nothing is demanded."""
        return not (self.is_foreign and self.text("normative") == "false")

    @property
    def is_live(self) -> bool:
        return self.status not in TERMINAL_STATUSES

    @property
    def type(self) -> str:
        is_contract = isinstance(self.data.get("interface"), dict)
        return self.item_type or ("contract" if is_contract else "requirement")

    @property
    def description(self) -> str:
        return self.text("description")

    @property
    def req_type(self) -> str:
        return self.text("req_type").strip().lower()

    @property
    def interface(self) -> Interface | None:
        if not isinstance(self.data.get("interface"), dict):
            return None
        parts = ("caller", "callee", "signature", "type")
        return Interface(*(self.text("interface", part) for part in parts))

    @property
    def replacement(self) -> str | None:
        """The id that the lifecycle record names as this one's replacement."""
        return next((x.target for x in self.links if x.kind is LinkKind.REPLACED_BY), None)

    @property
    def former_ids(self) -> list[str]:
        """What it was called before `proof req rename`."""
        return self.texts("lifecycle", "former_ids")

    def get(self, *keys: str) -> Any:
        value: Any = self.data
        for key in keys:
            if not isinstance(value, dict):
                return None
            value = value.get(key)
        return value

    def text(self, *keys: str) -> str:
        value = self.get(*keys) if keys[1:] else self.data.get(keys[0])
        return value if isinstance(value, str) else ""

    def texts(self, *keys: str) -> list[str]:
        """The non-blank entries of a list of text."""
        value = self.get(*keys)
        if not value:
            return []
        items = value if isinstance(value, list) else [value]
        return [item.strip() for item in items if isinstance(item, str) and item.strip()]

    def at(self, *keys: str | int) -> Location:
        """Where a key stands, or with no keys, the id."""
        if self.is_foreign:
            return Location(self.path, self.lines.get(str(keys[-1]) if keys else "", self.line))
        return Location(self.path, self.line, keys)
