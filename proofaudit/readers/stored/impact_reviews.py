"""Proof's impact reviews: which version of a file somebody reviewed for a requirement."""

from pathlib import Path
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.reviews.review import FileReview
from proofaudit.readers.io.jsonc import mapping_at
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.values import load_yaml

_FOLDERS = (".proof/impact-reviews", "proof/impact-reviews")
_FIELDS = ("requirement", "artifact", "artifact_fingerprint", "reviewer", "reviewed_at")


def impact_review_paths(root: Path) -> list[str]:
    """Read from the disk, since git may be told to ignore `.proof/`."""
    files = ((folder, file) for folder in _FOLDERS for file in sorted((root / folder).glob("*")))
    return [f"{folder}/{file.name}" for folder, file in files if file.suffix in (".yaml", ".yml")]


def read_impact_reviews(path: str, content: bytes) -> list[FileReview]:
    document = load_yaml(decode(content, path).text, path)
    if document is not None and not (
        isinstance(document, dict) and isinstance(document.get("reviews") or [], list)
    ):
        raise InputError(path, None, "must hold a list under `reviews`")
    return impact_reviews_in(document)


def impact_reviews_in(value: Any, requirement: str = "") -> list[FileReview]:
    """From a list, or a mapping with `reviews`. An entry that names none is for `requirement`."""
    entries = value.get("reviews") if isinstance(value, dict) else value
    found = []
    for entry in entries if isinstance(entries, list) else ():
        values = (mapping_at(entry).get(field) for field in _FIELDS)
        named, path, digest, by, at = (x.strip() if isinstance(x, str) else "" for x in values)
        path = path.replace("\\", "/").removeprefix("./")
        digest = digest.lower().removeprefix("sha256:")
        if path and digest:
            found.append(FileReview(named or requirement, path, digest, by, at))
    return found
