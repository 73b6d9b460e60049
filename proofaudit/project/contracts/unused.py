"""Contracts for which the caller's code holds no call."""

from collections import defaultdict

from proofaudit.model.requirement import Requirement
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.contracts.components import components, live_contracts, parties
from proofaudit.project.contracts.provided import ResolutionState, operations_of, resolve
from proofaudit.project.contracts.twins.meanings import type_family
from proofaudit.project.project import Project, fact


@fact
def visible_contracts(project: Project) -> list[Requirement]:
    """Those whose call, if it is made, is of a kind that shows in a component's code."""

    def has_code(name: str) -> bool:
        component = components(project).named(name)
        return bool(component and component.has_code)

    def is_visible(contract: Requirement) -> bool:
        caller, callee = parties(project, contract)
        if caller == callee or not has_code(caller):
            return False
        if type_family(contract) == "function":
            return has_code(callee)
        return resolve(project, contract).verdict is ResolutionState.RESOLVED

    return list(filter(is_visible, live_contracts(project)))


# Implements: SW-REQ-664
@fact
def uncalled_contracts(project: Project) -> list[tuple[Requirement, bool]]:
    """Each with whether all the code that might hold its call was seen."""
    found = survey(project)
    used = {identifier for use in uses(project) for identifier in use.contracts}
    sites = {(x.caller, x.callee): x.sites for x in found.boundaries}
    libraries = defaultdict(set)
    for (caller, callee), between in sites.items():
        if any(site.kind == "import" for site in between):
            libraries[caller].add(callee)
    uncalled = []
    for contract in (x for x in visible_contracts(project) if x.id not in used):
        caller, callee = parties(project, contract)
        # A library calls on behalf of whoever imports it.
        callers = {caller, *libraries[caller]}
        made = [site for name in callers for site in sites.get((name, callee), ())]
        if type_family(contract) == "function":
            # A callback runs against the direction of its import.
            may_be_called = bool(made) or caller in libraries[callee]
        else:
            names = set(map(str, operations_of(project, contract)))
            remote = (site for site in made if site.kind != "import")
            may_be_called = any(not site.operation or site.operation in names for site in remote)
        if not may_be_called:
            uncalled.append((contract, callers <= found.fully_seen))
    return uncalled
