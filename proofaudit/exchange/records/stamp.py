"""What an exported row held, in a cell of the row, so that an import can tell who changed it.

The cell is `v1`, then `key:digest` for the row's id, its project, the next id and each filled
field. A list has a digest for each entry, joined by dots.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from proofaudit.exchange.records.fields import Mark, digest
from proofaudit.model.requirement import id_order

_VERSION = "v1"
_PART = re.compile(r"\w+:[0-9a-f.]+")
_UNKNOWN = "?"


@dataclass(frozen=True, slots=True)
class Stamp:
    parts: dict[str, str]

    @property
    def origin(self) -> str:
        return self.parts["of"]

    @property
    def name(self) -> str:
        """The same for every copy of the exported row."""
        return f"{self.origin}:{digest(repr(self.parts))}"

    def is_from(self, project: str) -> bool:
        return self.origin == _short(project)

    def holds(self, field: str, mark: Mark) -> bool:
        return self.parts.get(_key(field), "") == _digests(mark)

    def lists(self, field: str, entry: str) -> bool:
        return _short(entry) in self.parts.get(_key(field), "").split(".")

    def exported(self, field: str, here: Mark, there: Mark) -> Mark:
        """The field as it was exported, as far as either side still has it."""
        held = self.parts.get(_key(field), "")
        if isinstance(here, list):
            digests = set(held.split("."))
            return [x for x in dict.fromkeys([*here, *there]) if _short(x) in digests]
        return next((x for x in (there, here, "") if _digests(x) == held), _UNKNOWN)


def write_stamp(project: str, identifier: str, following: str, marks: Mapping[str, Mark]) -> str:
    parts = {"id": identifier, "of": project, "next": following}
    filled = {_key(field): mark for field, mark in marks.items() if mark}
    return " ".join([_VERSION, *(f"{key}:{_digests(x)}" for key, x in (parts | filled).items())])


def read_stamp(cell: str, identifier: str) -> Stamp | None:
    """None if the cell is damaged, or was copied from another row."""
    version, *words = cell.split() or [""]
    if version != _VERSION or not all(map(_PART.fullmatch, words)):
        return None
    parts = dict(word.split(":") for word in words)
    is_whole = parts.get("id") == _short(identifier) and {"of", "next"} <= parts.keys()
    return Stamp(parts) if is_whole else None


def removed_rows(ids: Iterable[str], stamps: Mapping[str, Stamp | None]) -> Iterator[str]:
    """Those of `ids` that the export seems to have had, and not those added here since."""
    present = set(map(_short, stamps))
    ordered = sorted({*ids, *stamps}, key=id_order)
    rows = [name for name in ordered if stamps.get(name)]
    last = stamps[rows[-1]] if rows else None
    for name in ordered:
        if name in stamps:
            last = stamps[name] or last
        elif last is None or last.parts["next"] not in present:
            yield name


def _short(text: str) -> str:
    return digest(text)[:8]


@lru_cache(maxsize=4096)
def _key(field: str) -> str:
    return digest(field)[:6]


def _digests(mark: Mark) -> str:
    if isinstance(mark, list):
        return ".".join(sorted(map(_short, mark)))
    return mark and _short(mark)
