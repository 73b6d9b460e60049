"""A component's settings: the environment that it is deployed with, and its configuration files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofaudit.readers.calls.flow.holes import distinct, hole, joined, note
from proofaudit.readers.deployment.variables import read_env_file
from proofaudit.readers.io.jsonc import load_jsonc
from proofaudit.readers.yaml.values import parse_yaml

SETTINGS_FILE = re.compile(
    r"(?:^|/)(?:(?:application|bootstrap|microprofile-config)[\w.-]*\.(?:properties|ya?ml)"
    r"|appsettings[\w.]*\.json|\.env(?:\.[\w.]+)?"
    r"|(?:config|config/(?:default|production|development|settings))\.(?:json|ya?ml))$"
)
_PROPERTY = re.compile(r"^[ \t]*([\w.%\[\]-]+)[ \t]*[=:][ \t]*(.*?)[ \t\r]*$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\$\{([\w.-]+)(?::-?((?:[^{}]|\{[^{}]*\})*))?\}")
_ADDRESS = re.compile(r"[\w+]+://|[\w.-]+:\d+")
_MAX_DEPTH = 8
_MAX_ENTRIES = 20_000


def read_settings(text: str, path: str) -> list[tuple[str, str]]:
    """Each key, with dots between its levels, and its value."""
    if path.endswith(".properties"):
        return [(key, value.replace("\\:", ":")) for key, value in _PROPERTY.findall(text)]
    if path.endswith(".json"):
        documents = [load_jsonc(text, path)]
    elif path.endswith((".yml", ".yaml")):
        # Maven fills in `@name@`, which YAML does not allow, before the file is read.
        parts = re.split(r"(?m)^(?=---)", re.sub(r"(?m)(?<=: )@[\w.-]+@", "''", text))
        lines = ["\n" * "".join(parts[:index]).count("\n") for index in range(len(parts))]
        documents = [parse_yaml(a + b, path).value for a, b in zip(lines, parts, strict=True)]
    else:
        return [(x.name, x.value) for x in read_env_file(text, path, {})]
    entries = (entry for document in documents for entry in _flattened("", document))
    return [entry for entry, _ in zip(entries, range(_MAX_ENTRIES), strict=False)]


def _flattened(key: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flattened(f"{key}.{name}".lstrip("."), inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _flattened(key, inner)
    elif value is not None:
        yield key, str(value)


class ComponentSettings:
    """Keys are compared by letters and digits alone, so `A__B`, `a.b` and `A:B` are one."""

    def __init__(
        self, environment: Mapping[str, str], files: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._values: dict[str, list[str]] = {}
        self.urls = {
            key: value
            for key, value in (*files, *environment.items())
            if value.startswith(("http://", "https://"))
        }
        """By its key as it is written, each value that is one."""
        for key, value in files:
            self._values.setdefault(_plain(key), []).append(value)
        self._values |= {_plain(key): [value] for key, value in environment.items()}

    def get(self, key: str, depth: int = 0) -> list[str]:
        values = filter(None, self._values.get(_plain(key), ()) if depth < _MAX_DEPTH else ())
        return distinct(note(key) + x for value in values for x in self.expand(value, depth + 1))

    def address_like(self, name: str) -> list[str]:
        """For a field that a library fills: the one address whose key ends in its name."""
        plain = _plain(name)
        keys = [
            key
            for key, values in self._values.items()
            if key.endswith(plain) and any(map(_ADDRESS.search, values))
        ]
        return [note(name) + text for text in self.get(keys[0])] if len(keys) == 1 else []

    def expand(self, text: str, depth: int = 0) -> list[str]:
        """Fills in `${key}` and `${key:default}`."""
        found, start = [""], 0
        for match in _PLACEHOLDER.finditer(text):
            key, default = match[1], match[2]
            values = self.get(key, depth)
            if not values and default is not None:
                values = [note(key) + x for x in self.expand(default, depth + 1)]
            before = [head + text[start : match.start()] for head in found]
            found, start = joined(before, values or [hole(key)]), match.end()
        return [head + text[start:] for head in found]


def _plain(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()
