"""Proof's impact reviews: which version of a file somebody reviewed for a requirement."""

from pathlib import Path
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.readers.io.jsonc import mapping_at
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.values import load_yaml

_FOLDERS = (".proof/impact-reviews", "proof/impact-reviews")
_FIELDS = ("requirement", "artifact", "artifact_fingerprint", "reviewer", "reviewed_at")


def impact_review_paths(root: Path) -> list[str]:
    """Read from the disk, since git may be told to ignore `.proof/`."""
    files = ((folder, file) for folder in _FOLDERS for file in sorted((root / folder).glob("*")))
    return [f"{folder}/{file.name}" for folder, file in files if file.suffix in (".yaml", ".yml")]


def read_impact_reviews(path: str, content: bytes) -> dict[str, Any]:
    """`reviews`, or `fault` with a line and a cause."""
    try:
        document = load_yaml(decode(content, path).text, path)
    except InputError as error:
        return {"fault": [error.line, error.cause]}
    if document is not None and not (
        isinstance(document, dict) and isinstance(document.get("reviews") or [], list)
    ):
        return {"fault": [None, "must hold a list under `reviews`"]}
    return {"reviews": impact_reviews_in(document)}


def impact_reviews_in(value: Any) -> list[list[str]]:
    """Requirement, path, sha256, reviewer and time, from a list or a mapping with `reviews`."""
    entries = value.get("reviews") if isinstance(value, dict) else value
    rows = []
    for entry in entries if isinstance(entries, list) else ():
        values = (mapping_at(entry).get(field) for field in _FIELDS)
        row = [text.strip() if isinstance(text, str) else "" for text in values]
        row[1] = row[1].replace("\\", "/").removeprefix("./")
        row[2] = row[2].lower().removeprefix("sha256:")
        if row[1] and row[2]:
            rows.append(row)
    return rows
