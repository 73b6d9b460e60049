"""The source lines that the page shows, each held once."""

import functools
import os
from pathlib import Path
from typing import Any

from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import counted
from proofaudit.project.project import Project
from proofaudit.readers.io.text import decode, split_lines

LONGEST_LINE = 300
LONGEST_EXCERPT = 14
MOST_LINES = 50_000


class Excerpts:
    def __init__(self, project: Project) -> None:
        self.lines: dict[str, dict[int, str]] = {}
        """By path, or `commit:path`, and line number."""
        self._project = project
        self._root = os.path.realpath(project.root)
        self._held = 0
        self._file = functools.lru_cache(64)(self._read)
        self._old_file = functools.lru_cache(64)(self._read_old)

    def excerpt(
        self, path: str, start: int, end: int, context: int, commit: str = ""
    ) -> dict[str, Any]:
        """Lines `start` to `end` within `first` to `last`, or else why they are `withheld`."""
        place: dict[str, Any] = {"path": path, "start": start, "end": end}
        if commit:
            place["commit"] = commit
        if self._held >= MOST_LINES:
            return place | {"withheld": f"the page holds its limit of {MOST_LINES:,} source lines"}
        lines = self._old_file(commit, path) if commit else self._file(path)
        if isinstance(lines, str):
            return place | {"withheld": f"the file {lines}"}
        if start > len(lines):
            return place | {"withheld": f"the file has {counted(len(lines), 'line')}"}
        first = max(1, start - context)
        last = min(len(lines), end + 2 * context, first + LONGEST_EXCERPT - 1)
        held = self.lines.setdefault(f"{commit}:{path}" if commit else path, {})
        for number in range(first, last + 1):
            self._held += number not in held
            line = lines[number - 1]
            held[number] = line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"
        return place | {"first": first, "last": last}

    # Implements: SW-REQ-422
    def _read(self, path: str) -> list[str] | str:
        """The lines, or why not. A page gets passed around, so it shows only what git would."""
        try:
            real = Path(os.path.realpath(os.path.join(self._root, path)))
            if not real.is_relative_to(self._root):
                return "is outside the project"
            inside = real.relative_to(self._root).as_posix()
            if inside not in self._listed:
                return "is missing, or ignored by git"
            text = self._project.read_text(inside)
        except (ProofError, OSError, ValueError):
            return "cannot be read"
        return "is not text" if "\0" in text else split_lines(text)

    def _read_old(self, commit: str, path: str) -> list[str] | str:
        """What was once committed and is ignored today was not meant to be seen."""
        git = self._project.git
        try:
            if git and path not in self._listed and git.ignored([path]):
                return "is ignored by git"
            blob = git.blobs([f"{commit}:./{path}"])[0] if git else None
            if blob is None:
                return "is not in this clone"
            text = decode(blob, path, legacy=True).text
        except ProofError:
            return "cannot be read"
        return "is not text" if "\0" in text else split_lines(text)

    @functools.cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(self._project.files)
