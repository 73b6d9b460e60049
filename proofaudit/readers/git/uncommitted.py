"""Which files differ from HEAD. Unlike `git status`, this runs no filter program."""

import hashlib
import os
from collections.abc import Set
from pathlib import Path

from proofaudit.readers.git.listing import Checkout
from proofaudit.readers.git.repository import SUBMODULE_MODE, Git

_LARGEST_POINTER = 1024


def is_blob(content: bytes, blob: str) -> bool:
    algorithm = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    if algorithm(b"blob %d\0%s" % (len(content), content)).hexdigest() == blob:
        return True
    # Git may have changed the line ends on the way out.
    return b"\r\n" in content and is_blob(content.replace(b"\r", b""), blob)


def uncommitted_paths(git: Git, checkout: Checkout, also: Set[str]) -> tuple[set[str], set[str]]:
    """Those that were changed or deleted, and those that HEAD lacks.

    `also` are compared even if git ignores them, or they lie outside the folder or behind a link.
    """
    changed: set[str] = set()
    committed = _compare(git, "", set(checkout.left_out), changed)
    others, folder = list(also - committed), os.path.realpath(git.folder)
    real = [os.path.relpath(os.path.realpath(git.folder / path), folder) for path in others]
    inside = [x for x in real if not os.path.normpath(git.prefix + x).startswith("../")]
    blobs = dict(zip(inside, git.blobs([f"HEAD:./{x}" for x in inside]), strict=True))
    for path, name in zip(others, real, strict=True):
        old, new = blobs.get(name), _content(Path(folder, name))
        if old is None or old.replace(b"\r", b"") != new.replace(b"\r", b""):
            changed.add(path)
    return changed, {*checkout.files, *checkout.submodules} - committed


def _compare(git: Git, prefix: str, left_out: set[str], changed: set[str]) -> set[str]:
    """Adds to `changed`, and returns every path of HEAD, those in submodules too."""
    committed, pointers = set(), {}
    for name, (mode, _, blob, size) in git.ls_tree("-l", "HEAD"):
        path, file = prefix + name, git.folder / name
        committed.add(path)
        if mode == SUBMODULE_MODE:
            if inner := Git.of_submodule(file):
                changed.update([path] * (inner.head() != blob))
                committed |= _compare(inner, f"{path}/", left_out, changed)
        elif path not in left_out and not is_blob(_content(file), blob):
            changed.add(path)
            if size.isdigit() and int(size) < _LARGEST_POINTER:
                pointers[name] = blob
    # Git holds only the hash of a large file.
    for name, pointer in zip(pointers, git.blobs(list(pointers.values())), strict=True):
        digest = hashlib.sha256(_content(git.folder / name)).hexdigest()
        if pointer and f"\noid sha256:{digest}\n".encode() in pointer:
            changed.remove(prefix + name)
    return committed


def _content(file: Path) -> bytes:
    if file.is_symlink():
        return os.fsencode(os.readlink(file))
    return file.read_bytes() if file.is_file() else b"\0gone"
