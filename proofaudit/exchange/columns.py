"""Which field each column or attribute fills."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from proofaudit.exchange.fields import ATTRIBUTE_MARK, CONTRACT_FIELDS, FIELDS, attribute_field
from proofaudit.exchange.mapping import ImportMapping
from proofaudit.exchange.source import Place
from proofaudit.exchange.vocabulary import simplify
from proofaudit.model.errors import InputError

REQIF_LABELS = {"id": "ReqIF.ForeignID", "title": "ReqIF.Name", "description": "ReqIF.Text"}

_MAPPED, _STANDARD, _USUAL, _FALLBACK = range(4)
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MAX_NAME = 100
_KNOWN = {
    name: (field.name, (tier, 0 if tier == _USUAL else position))
    for field in FIELDS.values()
    for tier, names in enumerate((field.standard, field.usual, field.fallback), _STANDARD)
    for position, name in enumerate(names)
}
_OWN_LABELS = {simplify(field.label): field.name for field in FIELDS.values()} | {
    simplify(label): name for name, label in REQIF_LABELS.items()
}


@dataclass(frozen=True, slots=True)
class Columns:
    fields: dict[str, str]
    """The field that each name fills, or `skip`."""
    is_export: bool
    """Written by `proof export`, so its text is exact and its empty cells are meant."""


def usual_field(name: str) -> str | None:
    return (_claim(name) or (None,))[0]


def is_taken(name: str) -> bool:
    """Whether a column of this name would fill a field, and not be kept as an attribute."""
    return (
        bool(usual_field(name)) or simplify(name) in _OWN_LABELS or name.startswith(ATTRIBUTE_MARK)
    )


def fields_in(names: Iterable[str], mapping: ImportMapping) -> set[str]:
    found = (mapping.get("columns", name) or usual_field(name) for name in names if name)
    return {name for name in found if name and name in FIELDS}


# Implements: SW-REQ-502
def recognise(names: Iterable[str], place: Place, mapping: ImportMapping) -> Columns:
    names = list(names)
    is_export = any(usual_field(name) == "spec" for name in names)
    fields = {name: attribute_field(name.removeprefix(ATTRIBUTE_MARK)).name for name in names}
    claims: dict[str, list[tuple[tuple[int, int], str]]] = defaultdict(list)
    for name in names:
        mapped = mapping.get("columns", name)
        if is_export and simplify(name) in _OWN_LABELS:
            claims[_OWN_LABELS[simplify(name)]].append(((_MAPPED, 0), name))
        elif mapped == "skip":
            fields[name] = mapped
        elif mapped in FIELDS:
            claims[mapped].append(((_MAPPED, 1), name))
        elif not mapped and (claim := _claim(name)):
            claims[claim[0]].append((claim[1], name))
    if len(claims.keys() & CONTRACT_FIELDS) < 2:
        # `Client` or `Protocol` makes no contract on its own.
        for field in [name for name in claims if FIELDS[name].keys[:1] == ("interface",)]:
            worst = _USUAL if field in CONTRACT_FIELDS else _MAPPED
            claims[field] = [claim for claim in claims[field] if claim[0][0] <= worst]
    for field, rivals in claims.items():
        top = min((rank for rank, _ in rivals), default=None)
        best = [name for rank, name in rivals if rank == top]
        if FIELDS[field].holds_links:
            best = [name for _, name in rivals]
        elif len(best) > 1:
            raise InputError(place.path, place.line, _ambiguity(field, best))
        fields.update(dict.fromkeys(best, field))
    return Columns(fields, is_export)


def option(flag: str, name: str, meaning: str) -> str:
    """An option of `proof import`, ready to paste into a shell."""
    return f"{flag} {shlex.quote(f'{name}={meaning}')}"


@lru_cache(maxsize=4096)
def _claim(name: str) -> tuple[str, tuple[int, int]] | None:
    if len(name) > _MAX_NAME or name.startswith(ATTRIBUTE_MARK):
        return None
    return _KNOWN.get(simplify(_REMARK.sub("", name)))


def _ambiguity(field: str, names: list[str]) -> str:
    listed = " and ".join(f"`{name}`" for name in names)
    others = " ".join(option("--column", name, "attribute") for name in names[1:])
    return f"{listed} could each be the {field}. To use the first, add: {others}"
