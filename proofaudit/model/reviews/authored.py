"""Tells what a person wrote in a requirement from what tools keep there."""

from collections.abc import Iterator, Mapping
from typing import Any

_BOOKKEEPING = frozenset(
    {
        "id",
        "status",
        "history",
        "lifecycle",
        "audit_ignore",
        "verification_state",
        "traces.reviewed_at",
        "traces.reviewed_by",
        "traces.reviewed_fingerprint",
        "verification.review",
        "verification.formalization_status",
        "verification.impact_reviews",
        "verification.gap_reviews",
        "verification.gaps_reviewed_at",
        "verification.gaps_reviewed_by",
    }
)


def authored_fields(data: Mapping[str, Any]) -> dict[str, Any]:
    """The values that are not empty or bookkeeping, custom ones too, by dotted key."""
    return dict(_flatten(data, ""))


def as_text(value: Any) -> str:
    """A field's value for reading."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_text(item)}" for key, item in value.items()) + "}"
    return ", ".join(map(as_text, value)) if isinstance(value, list) else value or ""


def _flatten(data: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        name = prefix + key.replace("\\", "\\\\").replace(".", "\\.")
        if name in _BOOKKEEPING or not value:
            continue
        if isinstance(value, dict):
            yield from _flatten(value, f"{name}.")
        else:
            yield name, value
