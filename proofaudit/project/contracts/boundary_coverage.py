"""Which contracts cover each boundary."""

from collections import defaultdict
from collections.abc import Iterator

from proofaudit.model.contracts.boundary import Site, Use
from proofaudit.model.contracts.operation import route
from proofaudit.model.contracts.operation_lists import read_operations
from proofaudit.model.requirement import Requirement
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.components import all_contracts, components, parties
from proofaudit.project.contracts.provided import operations_of
from proofaudit.project.project import Project, fact


# Implements: SW-REQ-202
@fact
def uses(project: Project) -> list[Use]:
    """Each operation of each boundary; a boundary with no known operation counts as one."""
    boundaries = survey(project).boundaries
    pair = components(project).pair
    between: defaultdict[tuple[str, str], list[Requirement]] = defaultdict(list)
    for contract in all_contracts(project) if boundaries else ():
        between[pair(*parties(project, contract))].append(contract)
    found = []
    for boundary in boundaries:
        ends = boundary.caller, boundary.callee
        contracts = between[pair(*ends)]
        sites: defaultdict[str, list[Site]] = defaultdict(list)
        for site in boundary.sites:
            if site.operation:
                sites[site.operation].append(site)
        if not sites:
            found.append(Use(*ends, None, boundary.sites, tuple(c.id for c in contracts)))
            continue
        covering: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for contract in contracts:
            for name in _named_by(project, contract):
                covering[route(name)][contract.id] = None
        found += (Use(*ends, x, tuple(sites[x]), tuple(covering[route(x)])) for x in sorted(sites))
    return found


def _named_by(project: Project, contract: Requirement) -> Iterator[str]:
    for operation in operations_of(project, contract):
        yield from (str(operation), f"{operation.service}/{operation.method}")
    # What an external component serves is known only by how it is called.
    readings = read_operations(contract.text("interface", "signature"))
    yield from (str(x.operation) for x in readings if x.operation.kind != "rpc")
