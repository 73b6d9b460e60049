"""Why a repository cannot be used as it lies, and what to check out."""

import os
from pathlib import Path
from shlex import quote

from msgspec import Struct

from proofaudit.model.config import NamedRepository
from proofaudit.readers.git.repository import Git, why_unread


class Absence(Struct, frozen=True):
    cause: str
    """Follows the repository's name."""
    fix: str


def is_checked_out(folder: Path) -> bool:
    try:
        return any(name != ".git" for name in os.listdir(folder))
    except OSError:
        return False


# Implements: SW-REQ-792
def absence_of(folder: Path, entry: NamedRepository, way: str, namer: Git | None) -> Absence | None:
    """`way` leads from the home project to `folder`, and `namer` is the git that holds `entry`."""
    if is_checked_out(folder):
        return _wrong_commit(folder, entry.ref, way) if entry.ref else None
    if os.path.isdir(folder) and not os.access(folder, os.R_OK | os.X_OK):
        return Absence(f"cannot be read at {way}", "Make the folder readable.")
    if namer and namer.is_submodule(entry.path):
        fix = "Run `git submodule update --init --recursive` in the repository that holds it."
        return Absence(f"is a submodule that is not checked out at {way}", fix)
    at = f" at {entry.ref}" if entry.ref else ""
    fix = f"Check {entry.name} out{at} in {way}, or correct its `path`."
    return Absence(f"is not checked out at {way}", fix)


def commit_of(git: Git, ref: str) -> str | None:
    """A fresh clone knows most branches only as its remote's."""
    return git.resolve(ref) or git.resolve(f"origin/{ref}")


def is_fixed(folder: Path, ref: str | None) -> bool:
    """A tag or a hash means the same commit as it did, and a branch need not."""
    git = Git.open(folder) if ref else None
    if not (git and ref):
        return False
    is_hash = (git.resolve("HEAD") or "").startswith(ref.lower())
    return is_hash or bool(git.resolve(f"refs/tags/{ref.removeprefix('refs/tags/')}"))


def _wrong_commit(folder: Path, ref: str, way: str) -> Absence | None:
    there = f"git -C {quote(way)}"
    if (git := Git.open(folder)) is None:
        cause = why_unread(folder) or f"{way} is no git repository"
        return Absence(f"must be at {ref}, but {cause}", f"Clone it with git into {way}, at {ref}.")
    wanted, head = commit_of(git, ref), git.resolve("HEAD")
    if wanted is None:
        fix = f"Run `{there} fetch --tags origin`, then `{there} checkout {quote(ref)}`."
        return Absence(f"must be at {ref}, which {way} does not know", fix)
    if wanted != head:
        cause = f"must be at {ref}, but {way} is at {head[:12] if head else 'no commit'}"
        return Absence(cause, f"Run `{there} checkout {quote(ref)}`, or change its `ref`.")
    return None
