"""Follows clients across the files of one component, to tell which service each call goes to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from proofaudit.model.contracts.operation import method_key

_MAX_STEPS = 16
_ASYNC = re.compile(r"^(?:Prepare)?Async|Async$")


@dataclass(slots=True)
class Clients:
    """What the scan of one file found. rpc_origins.py says how an origin is written."""

    calls: list[tuple[str, str, int]] = field(default_factory=list)
    """The receiver's origin, the method and its line."""
    shared: dict[str, list[str]] = field(default_factory=dict)
    """The origins of fields, globals and functions' results: names that other code can use."""
    passed: dict[str, list[str]] = field(default_factory=dict)
    """The clients in local variables, which may be passed on under the same name."""
    made: list[tuple[str, int]] = field(default_factory=list)
    """The service and line of each client that is constructed."""
    handed: list[tuple[str, str, int]] = field(default_factory=list)
    """An origin, the function given it (`a|b` if unsure, empty if none is) and the line."""
    defined: list[str] = field(default_factory=list)
    """Functions and classes, and methods also as `Type.method`."""


class RpcCall(NamedTuple):
    service: str
    method: str | None
    """None for a client that is made, and whose calls could not be followed."""
    path: str
    line: int


class Calls(NamedTuple):
    found: list[RpcCall]
    lost: list[tuple[str, int]]
    """The path and line of each use of a client behind which more calls may lie."""


def rpc_calls(files: Mapping[str, Clients], services: Mapping[str, Iterable[str]]) -> Calls:
    """`services` has the methods of each service that is provided."""
    names = _Names(files, services.keys())
    methods: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for service, provided in services.items():
        for method in provided:
            methods[method_key(method)][service] = method
    found, lost = [], []
    for path, clients in files.items():
        for origin, name, line in clients.calls:
            offers = methods.get(method_key(name)) or methods.get(method_key(_ASYNC.sub("", name)))
            if not offers:
                continue
            held = names.services(origin, path, name)
            if not held and origin.startswith("?") and path.endswith(".py"):
                # Python's own methods are not in CamelCase, so the name is evidence enough.
                held = names.made if name[:1].isupper() else held
            found += [RpcCall(s, offers[s], path, line) for s in sorted(held) if s in offers]
        lost += [
            (path, line)
            for origin, function, line in clients.handed
            if names.defined.isdisjoint(function.split("|")) and names.services(origin, path, None)
        ]
    called = {call.service for call in found}
    for path, clients in files.items():
        found += [RpcCall(s, None, path, line) for s, line in clients.made if s not in called]
    return Calls(found, lost)


def carriers(files: Mapping[str, Clients], services: Container[str]) -> set[str]:
    """The fields, types and functions through which other files can reach a client."""
    names = _Names(files, services)
    return {
        re.split(r"[./]", name.partition("#")[0].strip("=:"))[-1]
        for path, clients in files.items()
        for name, origins in clients.shared.items()
        if any(names.services(origin, path, None) for origin in origins)
    }


class _Names:
    def __init__(self, files: Mapping[str, Clients], provided: Container[str]) -> None:
        self.made = {service for clients in files.values() for service, _ in clients.made}
        self.defined = {name for clients in files.values() for name in clients.defined if name}
        self._provided = provided
        self._sources: defaultdict[tuple[str, str | None], set[tuple[str, str]]] = defaultdict(set)
        self._known: dict[tuple[str, str | None, str | None], set[str]] = {}
        for path, clients in files.items():
            for name, origins in clients.passed.items():
                self._sources[f"?{name}", None].update((origin, path) for origin in origins)
            for name, origins in clients.shared.items():
                for reach in _reaches(path):
                    self._sources[name, reach].update((origin, path) for origin in origins)

    def services(self, origin: str, path: str, method: str | None, steps: int = 0) -> set[str]:
        """Those whose client gets a call of `method` on a value of this origin."""
        for one in origin.split("|") if steps <= _MAX_STEPS else ():
            if one.startswith("=") and one[1:] in self._provided:
                return {one[1:]}
            if f"{one}.{method}" in self.defined:
                break  # The type's own method hides that of the client within it.
            if one and (found := self._held_by(one, path, method, steps)):
                return found
        return set()

    def _held_by(self, origin: str, path: str, method: str | None, steps: int) -> set[str]:
        name = origin.removeprefix("?")
        # The nearest code that gives the name a value decides; an argument comes from anywhere.
        reaches = _reaches(path) if name == origin else (None,)
        reach = next((r for r in reaches if (name, r) in self._sources), None)
        found = self._follow(name, reach, method, steps)
        if name != origin:
            return found | self._follow(origin, None, method, steps)
        # A Go field of an interface type holds what its package's literals put there.
        return found or self._follow(f"{name}:", _reaches(path)[1], method, steps)

    def _follow(self, name: str, reach: str | None, method: str | None, steps: int) -> set[str]:
        key = name, reach, method
        if key not in self._known and (name, reach) in self._sources:
            self._known[key] = set()  # Ends a cycle.
            self._known[key] = {
                service
                for source, where in sorted(self._sources[name, reach])
                for service in self.services(source, where, method, steps + 1)
            }
        return self._known.get(key, set())


def _reaches(path: str) -> tuple[str | None, ...]:
    """The file, its folder, the whole component."""
    return path, posixpath.dirname(path) + "/", None
