"""The operations of one component, and those that the API files in `provides` declare."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from proofaudit.model.contracts.operation import (
    ANY_METHOD,
    Operation,
    method_key,
    route,
    topic_fits,
)
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.apis import Provider, provided_files, providers
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import setting_fault

_SHORTLIST = 20


class Catalog:
    """What one component provides."""

    def __init__(
        self,
        files: list[str],
        found: list[Operation],
        faults: list[InputError],
        unseen: tuple[str, ...] = (),
    ) -> None:
        self.unseen = unseen
        """Why its code may serve more routes than were found."""
        self.files = tuple(dict.fromkeys(files))
        self.operations = tuple(found)
        self.faults = tuple(faults)
        self.services: defaultdict[str, list[Operation]] = defaultdict(list)
        self._index: defaultdict[str, list[Operation]] = defaultdict(list)
        for operation in found:
            if operation.kind == "rpc":
                self.services[operation.service].append(operation)
                self._index[method_key(operation.method)].append(operation)
                continue
            # An event has no method, and other names where a route has base paths.
            targets = (
                *(base + operation.target for base in ("", *operation.bases)),
                *operation.aliases,
            )
            for target in dict.fromkeys(map(route, targets)):
                self._index[f"{operation.method} {target}"].append(operation)
            if operation.identifier:
                self._index[f"#{operation.identifier}"].append(operation)

    def find(self, named: Operation) -> list[Operation]:
        if named.kind != "rpc":
            return self._index.get(f"{named.method} {route(named.target)}") or self._wider(named)
        whole = named.method == "*"
        rpcs = (
            self.services.get(named.service) if whole else self._index.get(method_key(named.method))
        )
        found = [x for x in rpcs or () if not named.target or _is_suffix(named.target, x.target)]
        return found or ([] if named.target else self._index.get(f"#{named.method}", []))

    def _wider(self, named: Operation) -> list[Operation]:
        """A route for any method, or a subscription with wildcards, narrowed to what is named."""
        if named.kind == "http":
            wide = self._index.get(f"{ANY_METHOD} {route(named.target)}", [])
            return [replace(operation, method=named.method) for operation in wide]
        events = (x for x in self.operations if x.kind == "event" and not x.sends)
        return [
            replace(x, target=named.target) for x in events if topic_fits(named.target, x.target)
        ]

    def doubt(self, named: Operation) -> str:
        """Why an operation that is not found may be served all the same."""
        own = [x for x in self.operations if x.kind == named.kind and not x.rpc]
        if named.kind == "rpc" or not all(x.in_code for x in own):
            return ""
        if named.kind == "event":
            return "a broker may route events in ways that the code does not show"
        if self.unseen or not (own or self.files):
            return next(iter(self.unseen), "no route of its callee was found")
        wanted = route(named.target)
        for operation in (x for x in own if x.method in (named.method, ANY_METHOD)):
            start, wildcard, _ = operation.target.partition("/{*")
            if start.strip("/") and (
                f"{wanted}/".startswith(f"{route(start)}/")
                if wildcard
                else route(start) != "/{}" and wanted.endswith(route(start))
            ):
                return f"it may be {operation} ({operation.path}:{operation.line})"
        return ""

    def nearest(self, named: Operation) -> Operation | None:
        """The most alike in name, of the same kind if there is any."""
        import difflib
        import heapq

        candidates = [x for x in self._pairs if x[0].kind == named.kind] or self._pairs
        wanted = _comparable(named)
        pairs = _letter_pairs(wanted)
        shortlist = heapq.nsmallest(_SHORTLIST, candidates, key=lambda x: len(pairs ^ x[1]))

        def likeness(operation: Operation) -> tuple[int, float, bool]:
            shared = sum(map(len, _words(named) & _words(operation)))
            ratio = difflib.SequenceMatcher(None, wanted, _comparable(operation)).ratio()
            return shared, ratio, named.service == operation.service

        return max((operation for operation, _ in shortlist), key=likeness, default=None)

    @cached_property
    def _pairs(self) -> list[tuple[Operation, set[str]]]:
        return [(operation, _letter_pairs(_comparable(operation))) for operation in self.operations]


@fact
def catalogs(project: Project) -> dict[str, Catalog]:
    """By name, for each component that has `provides`."""
    return {provider.name: _catalog(project, provider) for provider in providers(project)}


def _catalog(project: Project, provider: Provider) -> Catalog:
    def error(cause: str) -> InputError:
        keys, other = ("components", provider.declared.name, "provides"), provider.repository
        if other:
            return setting_fault(project, other, other.project.config_error(keys, cause))
        return project.config_error(keys, cause)

    files, operations, faults = [], [], []
    for entry in provider.entries:
        path, _, service = entry.partition("#")
        provided = provided_files(project)[path]
        files.append(path)
        found = provided.description.operations
        picked = [x for x in found if belongs(x, service)]
        operations += picked
        if provided.fault and not provided.sources:
            faults.append(error(f"names {path}, which {provided.fault.cause}"))
        elif provided.fault:
            faults.append(provided.fault)
        elif service and not picked:
            known = listing(dict.fromkeys(x.service for x in found if x.kind == "rpc")) or "none"
            cause = f"names the service {service}, but {path} has: {known}"
            faults.append(error(cause))
    return Catalog(files, operations, faults)


def belongs(operation: Operation, service: str) -> bool:
    """Whether `FILE#service` picks it. With no service, all of the file is picked."""
    owner = operation.target if operation.kind == "rpc" else operation.rpc.partition("/")[0]
    return not service or _is_suffix(service, owner)


def _is_suffix(short: str, qualified: str) -> bool:
    return f".{qualified}".endswith(f".{short}")


def _comparable(operation: Operation) -> str:
    text = f"{operation.method} {route(operation.target)}"
    return (text if operation.kind != "rpc" else operation.method).lower()[:300]


def _words(operation: Operation) -> set[str]:
    """A rename keeps most words whole, where a slip keeps most letters."""
    name = route(operation.target) if operation.kind != "rpc" else operation.method
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+", name)}


def _letter_pairs(text: str) -> set[str]:
    return {text[index : index + 2] for index in range(len(text))}
