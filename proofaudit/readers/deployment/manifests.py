"""The files that may declare services, as YAML values that know their place."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath, Location
from proofaudit.readers.deployment.service import DeployedService
from proofaudit.readers.imports.source_tree import is_third_party, join, upwards
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.values import parse_yaml

_DOCUMENT_START = re.compile(r"^(?=---(?:\s|$))", re.MULTILINE)


@dataclass
class _ManifestText:
    path: str
    text: str
    lines_before: int

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.text, self.path)


@dataclass(frozen=True, slots=True)
class ManifestValue:
    """What is absent or of another shape reads as empty: these files are not ours to judge."""

    value: object
    source: _ManifestText
    keys: KeyPath = ()

    def __getitem__(self, key: str) -> "ManifestValue":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return ManifestValue(value, self.source, (*self.keys, key))

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def pairs(self) -> dict[str, "ManifestValue"]:
        return {key: self[key] for key in self.value} if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["ManifestValue"]:
        """A single value counts as a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        return [ManifestValue(x, self.source, (*self.keys, i)) for i, x in enumerate(self.value)]

    @property
    def location(self) -> Location:
        line = self.source.lines_before + self.source.positions.line_of(self.keys)
        return Location(self.source.path, line)

    def beside(self, *parts: str) -> str:
        """A path that its file gives, from the project's root."""
        return join(posixpath.dirname(self.source.path), *parts)


class Manifests:
    def __init__(self, paths: Iterable[str], read_text: Callable[[str], str]) -> None:
        self.paths = dict.fromkeys(x for x in paths if not is_third_party(x))
        self.faults: dict[str, InputError] = {}
        self.unread: dict[str, InputError] = {}
        self._read_text = read_text
        self._texts: dict[str, str] = {}

    def text(self, path: str) -> str:
        """Empty for a file that the repository does not hold, or that cannot be read."""
        if path not in self._texts:
            self._texts[path] = ""
            try:
                self._texts[path] = self._read_text(path) if path in self.paths else ""
            except InputError as fault:
                self.faults[path] = fault
        return self._texts[path]

    @cached_property
    def yaml_paths(self) -> list[str]:
        return [
            path
            for path in self.paths
            if path.endswith((".yaml", ".yml")) and not is_test_path(path)
        ]

    def documents(self, sign: str, paths: Iterable[str] | None = None) -> Iterator[ManifestValue]:
        """The YAML documents in which the pattern `sign` is found. No other is parsed."""
        pattern = re.compile(sign, re.MULTILINE)
        for path in self.yaml_paths if paths is None else paths:
            lines_before = 0
            for text in _DOCUMENT_START.split(self.text(path)):
                if pattern.search(text):
                    yield from self._parsed(_ManifestText(path, text, lines_before))
                lines_before += text.count("\n")

    def _parsed(self, source: _ManifestText) -> Iterator[ManifestValue]:
        path, is_template = source.path, "{{" in source.text
        charts = (join(folder, "Chart.yaml") for folder in upwards(posixpath.dirname(path)))
        if not (is_template and any(chart in self.paths for chart in charts)):
            try:
                yield ManifestValue(parse_yaml(source.text, path).value, source)
                return
            except InputError as fault:
                if not is_template:
                    line = source.lines_before + (fault.line or 1)
                    self.faults.setdefault(path, InputError(path, line, fault.cause))
                    return
        line = source.lines_before + source.text.partition("{{")[0].count("\n") + 1
        self.unread.setdefault(path, InputError(path, line, "is a template, which is not read"))


@dataclass(frozen=True, slots=True)
class DeploymentFormat:
    """A module of `formats` that holds one of these is read."""

    read: Callable[[Manifests], Iterable[DeployedService]]
    rank: int
    """Where two formats name one service, the lower rank speaks first."""
