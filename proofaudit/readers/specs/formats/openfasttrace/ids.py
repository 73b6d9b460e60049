"""Ids of the form `type~name~revision`."""

from collections.abc import Iterable

TYPE = r"[^\W\d_]{1,50}+"
NAME = r"[^\W\d_][\w-]{0,300}+(?:\.[\w-]{1,300}+){0,50}+"
ID = rf"{TYPE}~{NAME}~[0-9]{{1,9}}+"


def without_revision(identifier: str) -> str:
    return identifier.rpartition("~")[0] or identifier


def revision_of(identifier: str) -> int:
    return int(identifier.rpartition("~")[2])


class Revisions:
    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = set(ids)
        self._newest = {without_revision(x): x for x in sorted(self._ids, key=revision_of)}

    def resolve(self, identifier: str) -> str:
        """A link to another revision still reaches the item, so that it stays in the graph."""
        if identifier in self._ids:
            return identifier
        return self._newest.get(without_revision(identifier), identifier)
