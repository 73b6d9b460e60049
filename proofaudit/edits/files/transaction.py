"""Applies a plan so that all files change or none.

Old and new contents are staged in a folder first, then a journal is written, then each file is
swapped in by a rename. Removing the journal commits. While it exists, the edit can be undone by
renames alone, which need no free space.
"""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from proofaudit.edits.files.lock import locked
from proofaudit.edits.files.output import sync_folder, write_new
from proofaudit.edits.files.plan import FileChange, Plan, check_writable_path, read_if_there
from proofaudit.model.errors import InputError, ProofError
from proofaudit.project.faults import JOURNAL

_FORMAT_VERSION = 1
_MANY_FILES = 500


@contextmanager
def transaction(root: Path, *, dry_run: bool = False) -> Iterator[Plan]:
    """Load the project and fill the plan inside the block; it is applied when the block ends."""
    plan = Plan(root)
    if dry_run:
        yield plan
        return
    with locked(root):
        recover(root)
        yield plan
        _apply(root, plan.changes)


def recover(root: Path) -> list[str]:
    """Undo an interrupted edit, and return the paths put back. The caller holds the lock."""
    stage = (root / JOURNAL).parent
    if stage.is_symlink():
        raise InputError(stage.name, None, "must not be a link; remove it")
    restored = []
    if os.path.lexists(root / JOURNAL):
        journal = _read_journal(root)
        for number, entry in enumerate(journal["files"]):
            path, backup = entry["path"], stage / f"{number}.old"
            # A file that somebody has edited since is theirs, and stays.
            if _digest(read_if_there(root, path)) == entry["new"]:
                if entry["existed"]:
                    os.replace(backup, root / path)
                else:
                    os.unlink(root / path)
                restored.append(path)
        for folder in sorted(journal["folders"], reverse=True):
            with suppress(OSError):
                os.rmdir(root / folder)
        os.unlink(root / JOURNAL)
    shutil.rmtree(stage, ignore_errors=True)
    return restored


# Implements: SW-REQ-008
def _apply(root: Path, changes: list[FileChange]) -> None:
    if not changes:
        return
    stage = (root / JOURNAL).parent
    # Writing to where a link leads keeps the link.
    targets = [Path(os.path.realpath(root / change.path)) for change in changes]
    parents = {target.parent for target in targets}
    folders = sorted({f for parent in parents for f in (parent, *parent.parents) if not f.exists()})
    # For many files, waiting for the disk once is far quicker than once for each.
    one_by_one = len(changes) < _MANY_FILES or sys.platform != "linux"
    try:
        stage.mkdir()
        for number, (change, target) in enumerate(zip(changes, targets, strict=True)):
            if change.old is not None:
                if not os.access(target, os.W_OK):
                    raise InputError(change.path, None, "is read-only; nothing was changed")
                write_new(stage / f"{number}.old", change.old, like=target, sync=one_by_one)
            write_new(stage / f"{number}.new", change.new, like=target, sync=one_by_one)
        if not one_by_one:
            os.sync()
        _write_journal(root, changes, targets, folders)
        for folder in folders:
            folder.mkdir()
        for number, (change, target) in enumerate(zip(changes, targets, strict=True)):
            if read_if_there(root, change.path) != change.old:
                raise InputError(change.path, None, "changed meanwhile; nothing was written")
            os.replace(stage / f"{number}.new", target)
        for folder in parents:
            sync_folder(folder)
        os.unlink(root / JOURNAL)
    except OSError as error:
        raise ProofError(f"could not write: {error.strerror}; nothing was changed") from None
    finally:
        recover(root)


def _write_journal(
    root: Path, changes: list[FileChange], targets: list[Path], folders: list[Path]
) -> None:
    real = os.path.realpath(root)
    journal = {
        "format_version": _FORMAT_VERSION,
        "folders": [os.path.relpath(folder, real) for folder in folders],
        "files": [
            {
                "path": os.path.relpath(target, real),
                "existed": c.old is not None,
                "new": _digest(c.new),
            }
            for c, target in zip(changes, targets, strict=True)
        ],
    }
    draft = (root / JOURNAL).with_suffix(".draft")
    write_new(draft, json.dumps(journal).encode())
    os.replace(draft, root / JOURNAL)
    sync_folder(draft.parent)


def _read_journal(root: Path) -> Any:
    try:
        journal = json.loads(read_if_there(root, JOURNAL) or b"")
        if journal["format_version"] != _FORMAT_VERSION:
            raise InputError(JOURNAL, 1, "was written by a newer proofaudit; recover with that")
        for path, _, _ in ((e["path"], e["existed"], e["new"]) for e in journal["files"]):
            check_writable_path(root, path)
        for path in journal["folders"]:
            check_writable_path(root, path)
    except (ValueError, KeyError, TypeError):
        cause = "is damaged; check the project with `git status`, then delete this folder"
        raise InputError(JOURNAL, 1, cause) from None
    return journal


def _digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()
