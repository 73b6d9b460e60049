"""Holds the signatures of contracts against what their callees serve."""

import re
from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.contracts.operation import Operation, Reading
from proofaudit.model.contracts.operation_lists import read_operations
from proofaudit.model.requirement import Requirement
from proofaudit.project.contracts.catalog import Catalog, catalogs
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.served import served
from proofaudit.project.project import Project, fact

_NOT_REMOTE = re.compile(r"func|method|import|librar|process|event|message|queue|data|sql|file")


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
    is_blind: bool = False
    """The operation was looked for in code that could not all be followed."""


def catalog_for(project: Project, contract: Requirement) -> Catalog | None:
    callee = components(project).named(contract.text("interface", "callee"))
    if callee is None:
        return None
    declared = catalogs(project).get(callee.name)
    readings = read_operations(contract.text("interface", "signature"))
    described = declared.operations if declared else ()
    # Code is read only for a route or an event, and only if no API file has that kind.
    kinds = {reading.operation.kind for reading in readings} - {"rpc"}
    needs_code = not all(any(x.kind == kind and not x.rpc for x in described) for kind in kinds)
    return served(project).get(callee.name) if needs_code else declared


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
        return Resolution(ResolutionState.UNEXAMINED, reason="nothing shows what its callee serves")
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
    doubt = next(filter(None, map(catalog.doubt, missing)), "")
    if doubt and is_list:
        return Resolution(ResolutionState.UNEXAMINED, reason=doubt, is_blind=True)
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
