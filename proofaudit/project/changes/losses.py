"""Evidence that the base revision had and the project has not."""

import json
import os
import posixpath
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import OWN_FORMAT, Requirement
from proofaudit.project.project import Project
from proofaudit.readers.yaml.values import load_yaml

_RECORDS = "proof/"


class LostRecord(Struct, frozen=True):
    path: str
    part: str
    """A key at the top of the file, or empty if the whole file is gone."""
    requirement: str | None
    is_damaged: bool = False
    """The file is there, and no longer a record."""


def lost_records(base: Project, project: Project) -> Iterator[LostRecord]:
    """A record is any file under proof/ that has a `format_version`, whatever wrote it.

    So is an open known issue or risk. One that moved, or whose requirement is no longer live, is
    not lost.
    """
    for identifier, item in base.issue_records.items.items():
        is_gone = identifier not in project.items and not os.path.lexists(project.root / item.path)
        if item.is_live and is_gone:
            yield LostRecord(item.path, "", identifier)
    added = set(_record_paths(project)).difference(_record_paths(base))
    moved = {_text(project, path) for path in added}
    for path in _record_paths(base):
        old, new = _text(base, path), _text(project, path)
        then = _parse(path, old) if old != new and old not in moved else {}
        if "format_version" not in then:
            continue
        owner = _owner(base, path, then)
        if owner and not _may_be_live(project, owner):
            continue
        if not os.path.lexists(project.root / path):
            yield LostRecord(path, "", owner)
        elif "format_version" not in (now := _parse(path, new)):
            yield LostRecord(path, "", owner, is_damaged=True)
        else:
            parts = (key for key, value in then.items() if isinstance(value, dict | list) and value)
            yield from (LostRecord(path, part, owner) for part in parts if not now.get(part))


def closed_without_record(base: Project, project: Project) -> Iterator[Requirement]:
    """Those that were live, and whose history gained no reason for their terminal status."""
    for old in base.live:
        now = project.requirements.get(old.id)
        # Other formats have no place for such a record.
        is_closed = now and not now.is_live and now.spec.format == OWN_FORMAT
        if now and is_closed and _reasons(now, now.status) <= _reasons(old, now.status):
            yield now


def _reasons(requirement: Requirement, status: str) -> int:
    history = requirement.get("lifecycle", "change_history")
    return sum(
        str(entry.get("to")).strip().lower() == status
        and bool(str(entry.get("reason") or "").strip())
        for entry in (history if isinstance(history, list) else ())
        if isinstance(entry, dict)
    )


def _record_paths(project: Project) -> list[str]:
    endings = (".json", ".yaml", ".yml")
    return [path for path in project.files if path.startswith(_RECORDS) and path.endswith(endings)]


def _owner(project: Project, path: str, record: dict[str, Any]) -> str | None:
    names = (*record.values(), *posixpath.splitext(path)[0].split("/"))
    return next((x for x in names if isinstance(x, str) and x in project.requirements), None)


def _may_be_live(project: Project, identifier: str) -> bool:
    found = project.requirements.get(identifier)
    return found.is_live if found else identifier in project.unreadable


def _text(project: Project, path: str) -> str | None:
    try:
        return project.read_text(path).replace("\r\n", "\n")
    except InputError:
        return None


def _parse(path: str, text: str | None) -> dict[str, Any]:
    try:
        data = json.loads(text or "") if path.endswith(".json") else load_yaml(text or "", path)
    except (InputError, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
