"""Finds mistyped and misplaced keys, which a schema that allows other keys lets through."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from proofaudit.model.location import KeyPath
from proofaudit.model.spelling import edit_distance
from proofaudit.readers.yaml.schema import Problem, dotted


class Keys(Struct, frozen=True, eq=False):
    """The keys of one mapping that switch a check on, each a space-separated list."""

    watched: str
    below: "Mapping[str, Keys]" = {}
    """The same for nested mappings and lists of them; `*` stands for any key."""
    misplaced: Mapping[str, str] = {}
    """Keys that do not work here, by where they belong."""


def near_misses(value: Any, keys: Keys, path: KeyPath = ()) -> Iterator[Problem]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from near_misses(item, keys, (*path, index))
    elif isinstance(value, dict):
        for key, meant, home, below in _of_interest(tuple(value), keys):
            here = (*path, key)
            if meant and not value.get(meant):
                yield here, f"`{dotted(here)}` is not a known key; did you mean `{meant}`?"
            if home:
                yield here, f"`{key}` has no effect here; it belongs {home}"
            if below:
                yield from near_misses(value[key], below, here)


# Most files of a project have the same keys.
@functools.lru_cache(maxsize=1024)
def _of_interest(
    present: tuple[str, ...], keys: Keys
) -> list[tuple[str, str | None, str | None, Keys | None]]:
    homes = {name: home for home, names in keys.misplaced.items() for name in names.split()}
    rows = (
        (
            key,
            meant_key(key, keys.watched),
            homes.get(key),
            keys.below.get(key, keys.below.get("*")),
        )
        for key in present
    )
    return [row for row in rows if any(row[1:])]


@functools.lru_cache(maxsize=4096)
def meant_key(key: str, watched: str) -> str | None:
    names = watched.split()
    if key in names:
        return None
    typed = _bare(key)
    close = []
    for name in names:
        allowed = 0 if len(name) < 4 else 1 if len(name) < 9 else 2
        if abs(len(typed) - len(_bare(name))) <= allowed:
            distance = edit_distance(typed, _bare(name))
            if distance <= allowed:
                close.append((distance, name))
    return min(close)[1] if close else None


def _bare(key: str) -> str:
    return "".join(filter(str.isalnum, key.casefold()))
