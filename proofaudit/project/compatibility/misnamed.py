"""Consumers in another repository that may know a provider by a name that it does not have."""

from collections import defaultdict

from msgspec import Struct

from proofaudit.model.contracts.operation import Operation, read_signature
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold
from proofaudit.project.compatibility.offers import Offer
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.components import all_contracts, parties
from proofaudit.project.contracts.provided import operations_in
from proofaudit.project.project import Project
from proofaudit.project.repositories import joined
from proofaudit.project.repositories.member import HOME
from proofaudit.project.repositories.parties import names_of


class MisnamedUse(Struct):
    caller: str
    callee: str
    """As the consumer spells it."""
    is_sure: bool
    """That is the name of the provider's repository."""
    contracts: list[Requirement] = []
    sites: list[Location] = []


# Implements: SW-REQ-861
def misnamed_uses(
    project: Project, provider: str, offer: Offer
) -> dict[Operation, list[MisnamedUse]]:
    """Across the project's border: uses of its operations whose callee no repository holds."""
    known = joined.parties(project)
    party = known.named(provider) if joined.others(project) else None
    if party is None:
        return {}
    held_in = party.provider[0]
    titles = {fold(x) for x in names_of(held_in, project.config.name, joined.others(project))}
    found: defaultdict[Operation, dict[tuple[str, str], MisnamedUse]] = defaultdict(dict)

    def counts(repository: str, callee: str) -> bool:
        named = known.named(callee)
        is_nobody = named is None or (named is not party and named.declared[0][1].external)
        return is_nobody and repository != held_in and HOME in (repository, held_in)

    def use(operation: Operation, caller: str, callee: str) -> MisnamedUse:
        new = MisnamedUse(caller, callee, fold(callee) in titles)
        return found[operation].setdefault((fold(caller), fold(callee)), new)

    for contract in all_contracts(project):
        caller, callee = parties(project, contract)
        if callee and counts(contract.repository or HOME, callee):
            for operation in operations_in(contract, offer.catalog):
                use(operation, caller, callee).contracts.append(contract)
    for caller, callee, site in survey(project).crossings:
        if (
            site.operation
            and (calling := known.named(caller))
            and counts(calling.repository, callee)
        ):
            reading = read_signature(site.operation)
            for operation in offer.catalog.find(reading.operation) if reading else ():
                use(operation, caller, callee).sites.append(site.location)
    return {operation: list(uses.values()) for operation, uses in found.items()}
