"""Finds the files under the spec paths."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Spec

REQUIREMENT_SUFFIXES = (".req.yaml", ".req.yml")

_LOOK_ALIKE = re.compile(r"\.(ya?ml|req)\b")
_LEFT_ALONE = re.compile(r"(\.vars\.ya?ml|~|\.bak|\.orig|\.rej|\.sw.|\.tmp|#)$")


def is_requirement_path(path: str) -> bool:
    name = path.rpartition("/")[2]
    # `._x` and `.#x` are what macOS and editors leave beside a file.
    return name.lower().endswith(REQUIREMENT_SUFFIXES) and not name.startswith(("._", ".#"))


def stem_of(path: str) -> str:
    """`SYS-REQ-001` for `specs/SYS-REQ-001.req.yaml`."""
    return path.rpartition("/")[2].rsplit(".", 2)[0]


class SpecFiles(Struct):
    requirements: dict[str, Spec] = {}
    look_alikes: list[str] = []
    """Other files that could hold a requirement."""
    faults: list[InputError] = []


def find_spec_files(root: Path, specs: Sequence[Spec]) -> SpecFiles:
    found = SpecFiles()
    visited: set[str] = set()
    # The deepest spec goes first, so that it keeps its files when paths nest.
    for spec in sorted(specs, key=lambda spec: -len(spec.path)):
        pending = [spec.path] if os.path.lexists(root / spec.path) else []
        while pending:
            folder = pending.pop()
            real = os.path.realpath(root / folder)
            if real not in visited:
                visited.add(real)
                pending += _scan(root, folder, spec, found)
    found.requirements = dict(sorted(found.requirements.items()))
    found.look_alikes.sort()
    return found


def _scan(root: Path, folder: str, spec: Spec, found: SpecFiles) -> list[str]:
    """Note the files of one folder, and return its folders."""
    try:
        with os.scandir(root / folder) as listing:
            entries = {entry.name: entry for entry in listing}
    except OSError as error:
        found.faults.append(InputError(folder, None, f"cannot be read: {error.strerror}"))
        return []
    if folder != spec.path and any(name in entries for name in CONFIG_NAMES):
        return []
    folders = []
    for name, entry in entries.items():
        path = name if folder == "." else f"{folder}/{name}"
        if is_requirement_path(name):
            found.requirements[path] = spec
        elif name.startswith(".") or name == "node_modules":
            continue
        elif os.path.isdir(entry):
            folders.append(path)
        elif entry.is_symlink() and not os.path.exists(entry):
            found.faults.append(InputError(path, None, "is a link that leads nowhere"))
        elif _LOOK_ALIKE.search(name.lower()) and not _LEFT_ALONE.search(name.lower()):
            found.look_alikes.append(path)
    return sorted(folders, reverse=True)
