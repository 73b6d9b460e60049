"""What each component offers at one time, and which of that a contract is about."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.contracts.operation import Operation, topic_fits
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Requirement
from proofaudit.project.contracts.apis import provided_files
from proofaudit.project.contracts.catalog import Catalog
from proofaudit.project.contracts.components import parties
from proofaudit.project.contracts.provided import operations_in
from proofaudit.project.contracts.served import served
from proofaudit.project.project import Project, fact


class Offered(NamedTuple):
    operation: Operation
    api: ApiDescription | None = None
    """None for an operation that is known only from code."""
    shape: int = 0

    @property
    def majors(self) -> set[int]:
        """The major versions in its package or address, or else that of its API."""
        address = " ".join((*self.operation.bases, self.operation.target))
        named = {int(x) for x in re.findall(r"[./]v(\d{1,9})(?![^\W_a-z])", address)}
        own = major_of(self.api.version) if self.api else None
        return named or ({own} if own is not None else set())


class Offer:
    """All that one component offers."""

    def __init__(self, offered: Iterable[Offered], faults: Iterable[InputError] = ()) -> None:
        self.offered = {x.operation: x for x in offered}
        self.faults = tuple(faults)

    def narrowed_to(self, found: Operation) -> Offered:
        """For what its catalog found, which may be one method or topic of a wider operation."""
        if found in self.offered:
            return self.offered[found]
        wider = (x for x in self.offered.values() if _is_wider(x.operation, found))
        return next(wider, Offered(found))._replace(operation=found)

    @classmethod
    def of(cls, api: ApiDescription) -> "Offer":
        return cls(Offered(x.operation, api if x.shape else None, x.shape) for x in api.endpoints)

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog([], list(self.offered), [])


Offers = Mapping[str, Offer]
"""By the component's name."""


@fact
def offers(project: Project) -> Offers:
    described = {
        operation: offered
        for file in provided_files(project).values()
        for operation, offered in Offer.of(file.description).offered.items()
    }
    found = {}
    for name, catalog in served(project).items():
        offered = (described.get(x) or Offered(x) for x in catalog.operations)
        found[name] = Offer(offered, catalog.faults)
        found[name].catalog = catalog  # It knows where the code could not be followed.
    return found


def covered(project: Project, contract: Requirement, among: Offers) -> dict[str, list[Offered]]:
    """By component, the operations that a contract is about.

    They are its callee's; an event or a webhook may as well be described by its caller. Of several
    major versions, `interface.version` picks one.
    """
    caller, callee = parties(project, contract)
    major = major_of(contract.text("interface", "version"))
    found = {}
    for name in dict.fromkeys((callee, caller)):
        if offer := among.get(name):
            named = operations_in(contract, offer.catalog)
            own = [
                offer.narrowed_to(x)
                for x in named
                if name == callee or x.sends or x.kind == "event"
            ]
            if len(own) > 1 and major is not None:
                pinned = {_name(x) for x in own if major in x.majors}
                own = [x for x in own if major in x.majors or _name(x) not in pinned]
            if own:
                found[name] = own
    return found


def major_of(version: str) -> int | None:
    match = re.match(r"[\s^~=]*[vV]?(\d{1,9})", version)
    return int(match[1]) if match else None


def _is_wider(own: Operation, found: Operation) -> bool:
    is_same = replace(own, method=found.method, target=found.target) == found
    return is_same and topic_fits(found.target, own.target)


def _name(offered: Offered) -> tuple[str, str]:
    """The same for every version of an operation."""
    operation = offered.operation
    return operation.method, re.sub(r"[./]v\d\w*", "", operation.target)
