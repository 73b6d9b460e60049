"""A set of file changes, worked out in full before any is made."""

import difflib
import os
from dataclasses import dataclass
from pathlib import Path

from proofaudit.edits.yaml.edit import YamlEdit
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.model.waiver import WAIVERS_FILE
from proofaudit.project.project import MAX_TEXT_BYTES
from proofaudit.readers.io.text import MIB, decode, read_bytes, split_lines
from proofaudit.readers.source.syntax import language_of
from proofaudit.readers.specs.requirement_file import MAX_REQUIREMENT_BYTES
from proofaudit.readers.specs.spec_files import is_requirement_path
from proofaudit.readers.stored.config import MAX_CONFIG_BYTES
from proofaudit.readers.stored.waivers import MAX_WAIVERS_BYTES

MAX_EDIT_BYTES = 64 * MIB


@dataclass(frozen=True, slots=True)
class FileChange:
    path: str
    old: bytes | None
    """None for a new file."""
    new: bytes | None
    """None for a file that moves away."""


class Plan:
    """Reads see what was written earlier in the plan. It may move a file, but deletes none."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._old: dict[str, bytes | None] = {}
        self._new: dict[str, bytes | YamlEdit | None] = {}

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        if path not in self._old:
            check_writable_path(self.root, path)
            self._old[path] = read_if_there(self.root, path)
        content = self._new.get(path, self._old[path])
        return content.content if isinstance(content, YamlEdit) else content

    def write(self, path: str, content: bytes) -> None:
        self.read(path)
        self._new[path] = content

    def create(self, path: str, content: bytes) -> None:
        if self.read(path) is not None:
            raise InputError(path, None, "already exists")
        self.write(path, content)

    def move(self, path: str, new_path: str) -> None:
        if os.path.islink(self.root / path):
            raise InputError(path, None, "is a symbolic link, so it will not be moved")
        self.create(new_path, self.read(path) or b"")
        self._new[path] = None

    def yaml(self, path: str) -> YamlEdit:
        """An editor whose changes become part of the plan."""
        edit = self._new.get(path)
        if not isinstance(edit, YamlEdit):
            content = self.read(path)
            if content is None:
                raise InputError(path, None, "does not exist")
            edit = self._new[path] = YamlEdit(content, path)
        return edit

    @property
    def changes(self) -> list[FileChange]:
        every = (FileChange(path, self._old[path], self.read(path)) for path in sorted(self._new))
        return [change for change in every if change.old != change.new]

    def require_readable(self) -> None:
        """Refuses to make a file so large that the next command could not read it."""
        for change in self.changes:
            limit = _limit(change.path)
            if len(change.old or b"") <= limit < len(change.new or b""):
                cause = f"would grow past the limit of {limit / MIB:g} MiB; nothing was changed"
                raise InputError(change.path, None, cause)

    def diff(self) -> str:
        lines: list[str] = []
        for change in self.changes:
            old, new = (
                split_lines(decode(content or b"", change.path, legacy=True).text)
                for content in (change.old, change.new)
            )
            source = "/dev/null" if change.old is None else f"a/{change.path}"
            target = "/dev/null" if change.new is None else f"b/{change.path}"
            lines += difflib.unified_diff(old, new, source, target, lineterm="")
        return "\n".join(lines)


def _limit(path: str) -> int:
    if is_requirement_path(path):
        return MAX_REQUIREMENT_BYTES
    if path in CONFIG_NAMES:
        return MAX_CONFIG_BYTES
    if path == WAIVERS_FILE:
        return MAX_WAIVERS_BYTES
    return MAX_TEXT_BYTES if path.startswith("proof/") or language_of(path) else MAX_EDIT_BYTES


def read_if_there(root: Path, path: str) -> bytes | None:
    return read_bytes(root, path, MAX_EDIT_BYTES) if os.path.lexists(root / path) else None


def check_writable_path(root: Path, path: str) -> None:
    top = os.path.join(os.path.realpath(root), "")
    real = "" if "\0" in path else os.path.realpath(os.path.join(top, path))
    if not real.startswith(top):
        raise InputError(path, None, "lies outside the project, so it will not be written")
    if ".git" in real.removeprefix(top).lower().split(os.sep):
        raise InputError(path, None, "belongs to git, so it will not be written")
