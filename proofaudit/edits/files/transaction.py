"""Applies a plan so that all files change or none.

Old and new contents are staged in a folder first, then a journal is written, then each file is
swapped in by a rename. Removing the journal commits. While it exists, the edit can be undone by
renames alone, which need no free space unless a file lies on another mount.
"""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from proofaudit.edits.files.lock import locked
from proofaudit.edits.files.output import draft_of, move, sync_folder, write_new
from proofaudit.edits.files.plan import FileChange, Plan, check_writable_path, read_if_there
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.spelling import listing
from proofaudit.project.faults import JOURNAL, is_half_edited
from proofaudit.readers.git.repository import Git, git_refusal

_FORMAT_VERSION = 1
_MANY_FILES = 500
_BY_HAND = "take the interrupted edit out of it by hand."


@dataclass(slots=True)
class Recovery:
    restored: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """A sentence for each file that may keep its part of the edit."""


@contextmanager
def transaction(root: Path, *, dry_run: bool = False) -> Iterator[Plan]:
    """Load the project and fill the plan inside the block; it is applied when the block ends."""
    plan = Plan(root)
    with nullcontext() if dry_run else locked(root):
        if not dry_run and (warnings := recover(root).warnings):
            lead = "an interrupted edit could be undone only in part, so this one was not begun."
            raise ProofError("\n".join([lead, *warnings]))
        yield plan
        plan.require_readable()
        if not dry_run:
            _apply(root, plan.changes)


# Implements: SW-REQ-626
def recover(root: Path) -> Recovery:
    """Undo an interrupted edit. The caller holds the lock."""
    if (stage := (root / JOURNAL).parent).is_symlink():
        raise InputError(stage.name, None, "must not be a link; remove it")
    if is_half_edited(root) and _is_in_git(root):
        paths = listing(entry["path"] for entry in _read_journal(root)["files"])
        cause = (
            f"was committed, so undoing it would revert committed work. Check {paths}, "
            f"which may hold half of an edit, then run `git rm -r {stage.name}`"
        )
        raise InputError(JOURNAL, None, cause)
    return _undo(root)


def _is_in_git(root: Path) -> bool:
    git = Git.open(root)
    if not git and (refusal := git_refusal(root)):
        raise InputError(JOURNAL, None, f"may have been committed, and {refusal}")
    return git is not None and git.blobs([f"HEAD:./{JOURNAL}"]) == [read_if_there(root, JOURNAL)]


def _undo(root: Path) -> Recovery:
    stage, recovery = (root / JOURNAL).parent, Recovery()
    if is_half_edited(root):
        journal = _read_journal(root)
        for number, entry in enumerate(journal["files"]):
            _put_back(root, number, entry, recovery)
        for folder in sorted(journal["folders"], reverse=True):
            with suppress(OSError):
                os.rmdir(root / folder)
        os.unlink(root / JOURNAL)
    shutil.rmtree(stage, ignore_errors=True)
    return recovery


def _put_back(root: Path, number: int, entry: Any, recovery: Recovery) -> None:
    path, backup = entry["path"], (root / JOURNAL).with_name(f"{number}.old")
    with suppress(OSError):
        draft_of(root / path).unlink()
    content = read_if_there(root, path)
    old = backup.read_bytes() if backup.is_file() else None
    if _digest(content) != entry["new"]:
        was_swapped_in = not backup.with_suffix(".new").exists()
        # With its backup gone, it was put back by a recovery that was itself interrupted.
        is_back = content == old or (entry["existed"] and old is None)
        if was_swapped_in and not is_back:
            recovery.warnings.append(f"Left {path}, which was changed since; {_BY_HAND}")
    elif entry["existed"] and old is None:
        recovery.warnings.append(f"Left {path}, whose old text is missing; {_BY_HAND}")
    else:
        if entry["existed"]:
            move(backup, root / path)
        else:
            os.unlink(root / path)
        recovery.restored.append(path)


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
            write_new(stage / f"{number}.new", change.new or b"", like=target, sync=one_by_one)
        if not one_by_one:
            os.sync()
        _write_journal(root, changes, targets, folders)
        for folder in folders:
            folder.mkdir()
        for number, (change, target) in enumerate(zip(changes, targets, strict=True)):
            if read_if_there(root, change.path) != change.old:
                raise InputError(change.path, None, "changed meanwhile; nothing was written")
            if change.new is None:
                os.unlink(target)
                os.unlink(stage / f"{number}.new")
            else:
                move(stage / f"{number}.new", target)
        for folder in parents:
            sync_folder(folder)
        os.unlink(root / JOURNAL)
        # Or a power cut could bring the journal back, without its backups.
        sync_folder(stage)
        for folder in parents:
            with suppress(OSError):
                os.rmdir(folder)  # Only if its last file has moved away.
    except OSError as error:
        raise ProofError(f"could not write: {error.strerror}; nothing was changed") from None
    finally:
        _undo(root)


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
