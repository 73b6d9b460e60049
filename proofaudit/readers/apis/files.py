"""The files that an API description may draw on."""

import hashlib
import posixpath
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.readers.io.jsonc import load_jsonc
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.values import load_yaml


class ApiFiles:
    """Opens files of any tree, a checkout or a commit, and notes what one reading depended on."""

    def __init__(
        self, read: Callable[[str], bytes], paths: Callable[[], Sequence[str]] = tuple
    ) -> None:
        """`read` raises InputError. `paths` lists the tree, and is called only to find imports."""
        self._read = read
        self._paths = paths
        self._documents: dict[str, Any] = {}
        self._positions: dict[str, Positions | None] = {}
        self.digests: dict[str, str] = {}
        """Of each file that was asked for; empty for one that could not be read."""
        self.searches: dict[str, list[str]] = {}

    def text(self, path: str) -> str:
        return decode(self._content(path), path, legacy=True).text

    def digest(self, path: str) -> str:
        if path not in self.digests:
            with suppress(InputError):
                self._content(path)
        return self.digests[path]

    def ending_in(self, name: str) -> list[str]:
        if name not in self.searches:
            self.searches[name] = [path for path in self._paths() if path.endswith(f"/{name}")]
        return self.searches[name]

    def document(self, path: str) -> Any:
        """A file of YAML or JSON."""
        if path not in self._documents:
            load = load_jsonc if path.lower().endswith(".json") else load_yaml
            try:
                self._documents[path] = load(self.text(path), path)
            except InputError as error:
                self._documents[path] = error
        if isinstance(document := self._documents[path], InputError):
            raise document
        return document

    def line_of(self, path: str, keys: KeyPath) -> int:
        if path not in self._positions:
            self._positions[path] = None
            with suppress(InputError):
                # JSON is YAML, but for tabs between its tokens.
                self._positions[path] = Positions(self.text(path).replace("\t", " "), path)
        positions = self._positions[path]
        return positions.line_of(keys) if positions else 1

    def _content(self, path: str) -> bytes:
        self.digests[path] = ""
        content = self._read(path)
        self.digests[path] = hashlib.sha256(content).hexdigest()
        return content


def beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
