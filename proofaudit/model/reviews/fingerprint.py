"""Fingerprints of what a person wrote. Review records store them, so the recipe is frozen."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping
from typing import Any

from proofaudit.model.reviews.authored import authored_fields

_UNORDERED = frozenset(
    {
        "tags",
        "traces.satisfies",
        "traces.components",
        "traces.implemented_by_extra",
        "traces.verified_by_extra",
        "traces.documented_by_extra",
    }
)
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


# Implements: SW-REQ-130
def fingerprint(data: Mapping[str, Any]) -> str:
    """Of a requirement's authored fields, however its YAML is laid out."""
    return digest_of(canonical_fields(data))


def canonical_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """The authored fields by dotted key, each in the one form that all its spellings share."""
    fields = {}
    for name, typed in authored_fields(data).items():
        value = _canonical(typed)
        if name in _UNORDERED and isinstance(value, list):
            distinct = {_CANONICAL.encode(item): item for item in value if item}
            value = _canonical([distinct[key] for key in sorted(distinct)])
        if value:
            fields[name] = value
    return fields


def digest_of(value: Any) -> str:
    """JSON's quotes and commas keep `ab`, `c` apart from `a`, `bc`."""
    return hashlib.sha256(_CANONICAL.encode(value).encode()).hexdigest()[:32]


def unwrapped(text: str) -> str:
    """A line break, with the space around it, is one space: text may be wrapped anew."""
    return (
        " ".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text.strip()
    )


def _canonical(value: Any) -> Any:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", unwrapped(value))
    if isinstance(value, list):
        items = [_canonical(item) for item in value]
        return "" if not any(items) else items[0] if len(items) == 1 else items
    if isinstance(value, dict):
        pairs = ((key, _canonical(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item} or ""
    return ""
