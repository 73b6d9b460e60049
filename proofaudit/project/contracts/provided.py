"""The operations that components provide, and the ones that contracts' signatures name."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from proofaudit.model.config import Component
from proofaudit.model.contracts.operation import Operation, Reading, method_key, route
from proofaudit.model.contracts.operation_lists import read_operations
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.apis import provided_files
from proofaudit.project.contracts.components import components
from proofaudit.project.project import Project, fact

_NOT_REMOTE = re.compile(r"func|method|import|librar|process|event|message|queue|data|sql|file")
_SHORTLIST = 20


class Catalog:
    """What one component provides."""

    def __init__(self, files: list[str], found: list[Operation], faults: list[InputError]) -> None:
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
            return self._index.get(f"{named.method} {route(named.target)}", [])
        whole = named.method == "*"
        rpcs = (
            self.services.get(named.service) if whole else self._index.get(method_key(named.method))
        )
        found = [x for x in rpcs or () if not named.target or _is_suffix(named.target, x.target)]
        return found or ([] if named.target else self._index.get(f"#{named.method}", []))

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


class ResolutionState(StrEnum):
    RESOLVED = "resolved"
    MISSING = "missing"
    UNEXAMINED = "unexamined"


@dataclass(frozen=True, slots=True)
class Resolution:
    verdict: ResolutionState
    operations: tuple[Operation, ...] = ()
    missing: tuple[Operation, ...] = ()
    """Those that the signature names and the callee does not provide."""
    reason: str = ""
    """Why it is unexamined."""


@fact
def catalogs(project: Project) -> dict[str, Catalog]:
    """By name, for each component that has `provides`."""
    providers = [component for component in project.config.components if component.provides]
    return {component.name: _catalog(project, component) for component in providers}


def catalog_for(project: Project, contract: Requirement) -> Catalog | None:
    callee = components(project).named(contract.text("interface", "callee"))
    return catalogs(project).get(callee.name) if callee else None


# Implements: SW-REQ-203
def resolve(project: Project, contract: Requirement) -> Resolution:
    """Holds a contract's signature against what its callee provides."""
    known = _resolutions(project)
    if contract.id not in known:
        known[contract.id] = _resolve(contract, catalog_for(project, contract))
    return known[contract.id]


@fact
def _resolutions(project: Project) -> dict[str, Resolution]:
    return {}


def _resolve(contract: Requirement, catalog: Catalog | None) -> Resolution:
    if catalog is None:
        return Resolution(ResolutionState.UNEXAMINED, reason="its callee has no `provides`")
    readings = read_operations(contract.text("interface", "signature"))
    found = tuple(dict.fromkeys(x for r in readings for x in catalog.find(r.operation)))
    lost = [reading for reading in readings if not catalog.find(reading.operation)]
    if found and not lost:
        return Resolution(ResolutionState.RESOLVED, found)
    if catalog.faults:
        return Resolution(
            ResolutionState.UNEXAMINED, reason="what its callee provides cannot be read"
        )
    # `Orders and Payments` is prose, unless something shows it to be a list of RPCs.
    is_list = (
        found or len(lost) == 1 or any(r.certain or r.rest or r.operation.target for r in lost)
    )
    missing = dict.fromkeys(r.operation for r in lost if _is_remote(r, contract, catalog))
    if missing and is_list:
        return Resolution(ResolutionState.MISSING, found, tuple(missing))
    reason = "its signature is neither an HTTP operation nor an RPC"
    return Resolution(ResolutionState.UNEXAMINED, reason=reason)


def operations_of(project: Project, contract: Requirement) -> list[Operation]:
    """The operations that the signature lists; or, if it is prose, the RPCs that it names."""
    return _operations(contract, catalog_for(project, contract), resolve(project, contract))


def operations_in(contract: Requirement, catalog: Catalog) -> list[Operation]:
    """The same in any catalog, such as that of an earlier commit."""
    return _operations(contract, catalog, _resolve(contract, catalog))


def _operations(
    contract: Requirement, catalog: Catalog | None, resolution: Resolution
) -> list[Operation]:
    if resolution.verdict is not ResolutionState.UNEXAMINED or catalog is None:
        return list(resolution.operations)
    signature = contract.text("interface", "signature")
    if signature.strip().rpartition(".")[2] in catalog.services:
        return catalog.find(Operation("rpc", "*", signature.strip()))
    names = dict.fromkeys(re.findall(r"(?:(\w++)[./])?(\w++)(?![./]\w)", signature))
    found = ((name, x) for of, name in names for x in catalog.find(Operation("rpc", name, of)))
    return [operation for name, operation in found if operation.method == name]


def _is_remote(reading: Reading, contract: Requirement, catalog: Catalog) -> bool:
    """Whether `Cart.Get` means an RPC here, and not a function or a topic."""
    named = reading.operation
    kind = f"{contract.text('interface', 'type')} {contract.text('interface', 'protocol')}".lower()
    if named.kind == "event":
        return any(operation.kind == "event" for operation in catalog.operations)
    if named.method in catalog.services:
        return False  # A whole service.
    if reading.certain or named.service in catalog.services or "rpc" in kind:
        return True
    is_camel_case = named.method[0].isupper()
    return bool(catalog.services) and is_camel_case and not _NOT_REMOTE.search(kind)


def _catalog(project: Project, component: Component) -> Catalog:
    files, operations, faults = [], [], []
    keys = ("components", component.name, "provides")
    for entry in component.provides:
        path, _, service = entry.partition("#")
        provided = provided_files(project)[path]
        files.append(path)
        found = provided.description.operations
        picked = [x for x in found if belongs(x, service)]
        operations += picked
        if provided.fault and not provided.sources:
            faults.append(project.config_error(keys, f"names {path}, which {provided.fault.cause}"))
        elif provided.fault:
            faults.append(provided.fault)
        elif service and not picked:
            known = listing(dict.fromkeys(x.service for x in found if x.kind == "rpc")) or "none"
            cause = f"names the service {service}, but {path} has: {known}"
            faults.append(project.config_error(keys, cause))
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
