"""Proof's known issues, risks and problem reports, as items that affect requirements."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Link, LinkKind, Requirement, Spec, id_order
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import decode, read_bytes
from proofaudit.readers.specs.requirement_file import MAX_REQUIREMENT_BYTES
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.values import load_yaml

AFFECTS = LinkKind("affects")
RECORD_FOLDERS = {
    "known_issue": "proof/known-issues",
    "risk": "proof/risks",
    "problem_report": "proof/problem-reports",
}
_AFFECTED = (("affected_requirements",), ("impact_analysis", "affected_requirements"))
_OPEN_NO_MORE = ("withdrawn", "fixed", "resolved", "closed", "retired", "rejected", "superseded")


@dataclass(frozen=True, slots=True, eq=False)
class IssueRecord(Requirement):
    @property
    def is_live(self) -> bool:
        return self.status not in _OPEN_NO_MORE


class IssueRecords(Struct, frozen=True):
    items: dict[str, Requirement]
    unreadable: list[InputError]


def read_issue_records(root: Path, cache: Cache, taken: Container[str]) -> IssueRecords:
    """One whose id is in use already, as a risk that accepts a known issue is, gets `type:id`."""
    found = IssueRecords({}, [])
    for item_type, folder in RECORD_FOLDERS.items():
        files = list(_files(root, folder, found.unreadable))
        spec = Spec(folder, "", item_type)
        items: dict[str, Requirement] = {}
        for (path, content), read in zip(files, cache.attempt(_parse, files), strict=True):
            if isinstance(read, InputError):
                found.unreadable.append(read)
                continue
            data, line = read
            name = data["id"].strip()
            name = f"{item_type}:{name}" if name in taken or name in found.items else name
            if name in items:
                cause = f"has the same id as {items[name].path}"
                found.unreadable.append(InputError(path, line, cause))
                continue
            item = IssueRecord(name, path, line, spec, "", (), data, content, item_type)
            status = item.text("status") or item.text("disposition", "status")
            items[name] = replace(item, status=status.strip().lower(), links=tuple(_links(item)))
        found.items.update((name, items[name]) for name in sorted(items, key=id_order))
    return found


def _files(root: Path, folder: str, unreadable: list[InputError]) -> Iterator[tuple[str, bytes]]:
    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError | NotADirectoryError):
            unreadable.append(InputError(folder, None, f"cannot be read: {error.strerror}"))

    for here, _, names in sorted(os.walk(root / folder, onerror=refuse)):
        for name in sorted(names):
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                path = Path(here, name).relative_to(root).as_posix()
                try:
                    yield path, read_bytes(root, path, MAX_REQUIREMENT_BYTES)
                except InputError as error:
                    unreadable.append(error)


def _parse(path: str, content: bytes) -> tuple[dict[str, Any], int]:
    text = decode(content, path).text
    data = load_yaml(text, path)
    if not isinstance(data, dict) or not isinstance(data.get("id"), str) or not data["id"].strip():
        raise InputError(path, 1, "has no `id`")
    return data, 1 if text.startswith("id:") else Positions(text, path).line_of(("id",))


def _links(item: Requirement) -> Iterator[Link]:
    for keys in _AFFECTED:
        value = item.get(*keys)
        for index, target in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(target, str) and target.strip():
                yield Link(item.id, target.strip(), AFFECTS, item.path, (*keys, index))
