"""Changes keys of a YAML file, and proves after each change that nothing else changed."""

import copy
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from proofaudit.edits.yaml.splice import Splicer
from proofaudit.edits.yaml.text import as_read
from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.positions import Positions, YamlNode
from proofaudit.readers.yaml.schema import dotted
from proofaudit.readers.yaml.values import load_yaml


class YamlEdit:
    """Comments, quoting, indentation, line ends and encoding stay as they are.

    `data` is the file's present value, untidied: a single value is not yet a list.
    """

    def __init__(self, content: bytes, path: str) -> None:
        self.path = path
        self._decoded = decode(content, path)
        self._text = self._decoded.text
        self.data = load_yaml(self._text, path)
        if not isinstance(self.data, dict):
            raise InputError(path, 1, "must be a mapping to be edited")

    @property
    def content(self) -> bytes:
        return self._decoded.encode(self._text)

    def get(self, keys: KeyPath) -> Any:
        return _get(self.data, keys)

    # Implements: SW-REQ-007
    def set(self, keys: KeyPath, value: Any, *, before: str | None = None) -> None:
        """Make `keys` hold `value` with the least change, creating missing mappings on the way.

        A new key goes above its sibling `before`, or else last.
        """
        old, new = self.get(keys), as_read(value)
        if old == new and (new is not None or _has(self.data, keys)):
            return
        if old and new and isinstance(old, dict) and isinstance(new, dict):
            for key, item in value.items():
                self.set((*keys, key), item)
            for key in [key for key in old if key not in new]:
                self.remove((*keys, key))
        elif old and new and isinstance(old, list) and isinstance(new, list):
            self._set_list(keys, list(value))
        else:
            self._write(keys, value, before)

    def append(self, keys: KeyPath, value: Any) -> None:
        """Add to a list. A single value becomes the first item, and a missing list is made."""
        old = self.get(keys)
        if old and isinstance(old, list):
            self._write((*keys, len(old)), value)
        else:
            self._write(keys, [old, value] if old else [value])

    def remove(self, keys: KeyPath) -> None:
        if not _has(self.data, keys):
            return
        remaining = copy.copy(self.get(keys[:-1]))
        del remaining[keys[-1]]
        root, trail = self._follow(keys)
        if len(trail) < len(keys) or not remaining:
            self._write(keys[:-1], remaining)
        else:
            candidates = Splicer(self._text, root).remove(*trail[-1])
            self._accept(keys, candidates, _with(self.data, keys[:-1], remaining))

    def _set_list(self, keys: KeyPath, items: list[Any]) -> None:
        wanted = as_read(items)
        for index in reversed(range(len(self.get(keys)))):
            if len(self.get(keys)) > len(items) and self.get((*keys, index)) not in wanted:
                self.remove((*keys, index))
        for index, item in enumerate(items):
            self.set((*keys, index), item)
        while len(self.get(keys)) > len(items):
            self.remove((*keys, len(items)))

    def _write(self, keys: KeyPath, value: Any, before: str | None = None) -> None:
        wanted = _with(self.data, keys, value)
        root, trail = self._follow(keys)
        splicer = Splicer(self._text, root)
        reached, step = (trail[-1][2] if trail else root), keys[: len(trail) + 1]
        if len(trail) < len(keys) and reached.kind == "mapping" and (reached.children or not trail):
            candidates = splicer.add(reached, {step[-1]: _get(wanted, step)}, before)
        elif len(trail) < len(keys) and reached.kind == "sequence" and reached.children:
            candidates = splicer.add(reached, [_get(wanted, step)])
        elif trail:
            # This also writes out an alias in full, so that its other users do not change.
            candidates = splicer.replace(*trail[-1], _get(wanted, keys[: len(trail)]))
        else:
            candidates = iter(())
        self._accept(keys, candidates, wanted)

    def _follow(self, keys: KeyPath) -> tuple[YamlNode, list[tuple[YamlNode, YamlNode, YamlNode]]]:
        """The root, and the parent, key and value of each step that the text itself has."""
        root = node = Positions(self._text, self.path).root or YamlNode("mapping", 0, 0)
        trail = []
        for key in keys:
            if not (entry := node.entry(key)):
                break
            trail.append((node, *entry))
            node = entry[1]
        return root, trail

    def _accept(self, keys: KeyPath, candidates: Iterable[str], wanted: Any) -> None:
        expected = as_read(wanted)
        for text in candidates:
            with suppress(InputError):
                if load_yaml(text, self.path) == expected:
                    self._text, self.data = text, expected
                    return
        raise InputError(
            self.path,
            Positions(self._text, self.path).line_of(keys),
            f"`{dotted(keys)}` cannot be changed without changing something else; "
            "if it shares an anchor, write the value out, and run the command again",
        )


def _has(data: Any, keys: KeyPath) -> bool:
    return _has_step(_get(data, keys[:-1]), keys[-1])


def _get(data: Any, keys: KeyPath) -> Any:
    for key in keys:
        data = data[key] if _has_step(data, key) else None
    return data


def _has_step(data: Any, key: str | int) -> bool:
    if isinstance(data, list):
        return isinstance(key, int) and key < len(data)
    return isinstance(data, dict) and key in data


def _with(data: Any, keys: KeyPath, value: Any) -> Any:
    """A copy of `data` in which `keys` holds `value`."""
    if not keys:
        return value
    key = keys[0]
    inner = _with(_get(data, (key,)), keys[1:], value)
    if isinstance(key, int):
        items = data if isinstance(data, list) else []
        return [*items[:key], inner, *items[key + 1 :]]
    return {**data, key: inner} if isinstance(data, dict) else {key: inner}
