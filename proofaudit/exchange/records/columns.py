"""Which field each column or attribute fills."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from proofaudit.exchange.records.fields import (
    ATTRIBUTE_MARK,
    CONTRACT_FIELDS,
    FIELDS,
    attribute_field,
    own_field,
)
from proofaudit.exchange.records.http_calls import PATH_NAMES, has_method_name, has_path_name
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import Place
from proofaudit.exchange.records.vocabulary import simplify
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import edit_distance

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
# The fields that an audit rests on.
_AUDITED = ("id", "status", "description", "parent", "satisfies", "children", *CONTRACT_FIELDS)
_SHORTEST_MISSPELT = 6

Claims = dict[str, list[tuple[tuple[int, int], str]]]
"""By field: the rank and the name of each column that could fill it."""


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
    is_field = usual_field(name) or own_field(name) or simplify(name) in _OWN_LABELS
    return bool(is_field) or name.startswith(ATTRIBUTE_MARK)


def is_key_name(name: str, mapping: ImportMapping) -> bool:
    """Whether it plainly names an id or a part of a contract, as `client` and `key` do not."""
    field, (tier, _) = _claim(name) or ("", (_FALLBACK, 0))
    meaning = mapping.get("columns", name[:_MAX_NAME]) or (tier < _FALLBACK and field)
    return meaning in ("id", *CONTRACT_FIELDS)


def fields_in(names: Collection[str], mapping: ImportMapping) -> set[str]:
    found = {mapping.get("columns", name) or usual_field(name) for name in names if name}
    if any(map(has_method_name, names)) and any(map(has_path_name, names)):
        found.add("signature")
    return {name for name in found if name and name in FIELDS}


# Implements: SW-REQ-502
def recognise(
    names: Iterable[str], place: Place, mapping: ImportMapping, methods: Collection[str] = ()
) -> Columns:
    """`methods` are the columns that hold HTTP methods."""
    names = list(names)
    is_export = any(usual_field(name) == "spec" for name in names)
    fields = {name: attribute_field(name.removeprefix(ATTRIBUTE_MARK)).name for name in names}
    claims: Claims = defaultdict(list)
    for name in names:
        mapped = mapping.get("columns", name)
        if is_export and simplify(name) in _OWN_LABELS:
            claims[_OWN_LABELS[simplify(name)]].append(((_MAPPED, 0), name))
        elif own := own_field(mapped or name):
            fields[name] = own.name
        elif mapped == "skip":
            fields[name] = mapped
        elif mapped in FIELDS:
            claims[mapped].append(((_MAPPED, 1), name))
        elif not (mapped or is_export) and name in methods:
            claims["method"].append(((_USUAL, 0), name))
        elif not mapped and (claim := _claim(name)):
            claims[claim[0]].append((claim[1], name))
    if not is_export:
        _claim_paths([name for name in names if not mapping.get("columns", name)], claims)
    if len(claims.keys() & {*CONTRACT_FIELDS, "method"}) < 2:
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


def near_misses(columns: Columns, mapping: ImportMapping) -> Iterator[tuple[str, str]]:
    """Each attribute whose name is close to that of a field which no column fills."""
    filled = set(columns.fields.values())
    missing = [field for field in _AUDITED if field not in filled]
    for name, meaning in columns.fields.items():
        is_settled = (
            meaning in FIELDS
            or own_field(name)
            or mapping.get("columns", name)
            or usual_field(name)
        )
        if columns.is_export or is_settled or len(name) > _MAX_NAME:
            continue
        # `Approver Signature` is no call, unless the sheet has calls.
        parts = [x for x in missing if x != "signature" or filled.intersection(CONTRACT_FIELDS)]
        field = next((x for x in missing if _is_misspelt(name, x)), None) or next(
            (x for x in parts if len(x) >= _SHORTEST_MISSPELT and x in simplify(name)), None
        )
        if field:
            yield name, field


def option(flag: str, name: str, meaning: str) -> str:
    """An option of `proof import`, ready to paste into a shell."""
    return f"{flag} {shlex.quote(f'{name}={meaning}')}"


@lru_cache(maxsize=4096)
def _claim(name: str) -> tuple[str, tuple[int, int]] | None:
    if len(name) > _MAX_NAME or name.startswith(ATTRIBUTE_MARK):
        return None
    return _KNOWN.get(simplify(_REMARK.sub("", name)))


def _claim_paths(names: list[str], claims: Claims) -> None:
    """`Path` or `URL` is a signature only beside a method, or beside both ends of a call."""
    if "method" in claims or {"caller", "callee"} <= claims.keys():
        # Beside a method, a path goes before an operation's name.
        first = -len(PATH_NAMES) if "method" in claims else len(FIELDS["signature"].fallback)
        for name in filter(has_path_name, names):
            rank = _FALLBACK, first + PATH_NAMES.index(simplify(name))
            claims["signature"].append((rank, name))


@lru_cache(maxsize=4096)
def _is_misspelt(name: str, field: str) -> bool:
    typed = simplify(_REMARK.sub("", name))
    return any(
        abs(len(typed) - len(known)) <= 2 and edit_distance(typed, known) <= 1 + (len(known) > 8)
        for known in FIELDS[field].usual
        # `Requirement X` is no slip for `Requirement ID`.
        if len(known) >= _SHORTEST_MISSPELT and (field != "id" or known == "identifier")
    )


def _ambiguity(field: str, names: list[str]) -> str:
    listed = " and ".join(f"`{name}`" for name in names)
    others = " ".join(option("--column", name, "attribute") for name in names[1:])
    return f"{listed} could each be the {field}. To use the first, add: {others}"
