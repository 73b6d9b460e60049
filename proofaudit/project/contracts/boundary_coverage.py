"""Which contracts cover each boundary."""

from collections import defaultdict

from proofaudit.model.contracts.boundary import Site, Use
from proofaudit.model.requirement import Requirement
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.components import components, live_contracts, parties
from proofaudit.project.contracts.provided import operations_of
from proofaudit.project.project import Project, fact


# Implements: SW-REQ-202
@fact
def uses(project: Project) -> list[Use]:
    """Each operation of each boundary; a boundary with no known operation counts as one."""
    boundaries = survey(project).boundaries
    pair = components(project).pair
    between: defaultdict[tuple[str, str], list[Requirement]] = defaultdict(list)
    for contract in live_contracts(project) if boundaries else ():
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
            for operation in operations_of(project, contract):
                for name in (str(operation), f"{operation.service}/{operation.method}"):
                    covering[name][contract.id] = None
        found += (Use(*ends, x, tuple(sites[x]), tuple(covering[x])) for x in sorted(sites))
    return found
