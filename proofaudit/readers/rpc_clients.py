"""Follows clients across the files of one component, to tell which service each call goes to."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from proofaudit.readers.rpc_calls import Clients

_MAX_STEPS = 8


class RpcCall(NamedTuple):
    service: str
    method: str | None
    """None for a client that is made, and whose calls could not be followed."""
    path: str
    line: int


def rpc_calls(
    files: Mapping[str, Clients], method_of: Callable[[str, str], str | None]
) -> Iterator[RpcCall]:
    """`method_of(service, name)` gives the RPC that a client's method of that name calls."""
    names = _Names(files)
    called = set()
    for path, clients in files.items():
        for origin, name, line in clients.calls:
            services = names.services(origin, path)
            if not services and origin.startswith("?") and path.endswith(".py"):
                # Python's own methods are not in CamelCase, so the name is evidence enough.
                services = names.made if name[:1].isupper() else services
            for service in sorted(services):
                if method := method_of(service, name):
                    called.add(service)
                    yield RpcCall(service, method, path, line)
    for path, clients in files.items():
        yield from (RpcCall(s, None, path, line) for s, line in clients.made if s not in called)


class _Names:
    def __init__(self, files: Mapping[str, Clients]) -> None:
        self.made = {service for clients in files.values() for service, _ in clients.made}
        self._passed: defaultdict[str, set[str]] = defaultdict(set)
        self._shared: defaultdict[tuple[str, str | None], set[tuple[str, str]]] = defaultdict(set)
        self._known: dict[tuple[str, str], set[str]] = {}
        for path, clients in files.items():
            for name, origins in clients.passed.items():
                self._passed[name].update(origin[1:] for origin in origins)
            for name, origins in clients.shared.items():
                for reach in _reaches(path):
                    self._shared[name, reach].update((origin, path) for origin in origins)

    def services(self, origin: str, path: str, steps: int = 0) -> set[str]:
        if origin.startswith("="):
            return {origin[1:]}
        if not origin or steps > _MAX_STEPS:
            return set()
        name = origin.removeprefix("?")
        # The nearest code that gives the name a value decides; an argument comes from anywhere.
        reaches = _reaches(path) if name == origin else (None,)
        reach = next((r for r in reaches if (name, r) in self._shared), None)
        key = origin, str(reach)
        if key not in self._known:
            self._known[key] = set()  # Ends a cycle.
            found = set(self._passed.get(name, ())) if name != origin else set()
            for source, where in sorted(self._shared.get((name, reach), ())):
                found |= self.services(source, where, steps + 1)
            self._known[key] = found
        return self._known[key]


def _reaches(path: str) -> tuple[str | None, ...]:
    """The file, its folder, the whole component."""
    return path, posixpath.dirname(path) + "/", None
