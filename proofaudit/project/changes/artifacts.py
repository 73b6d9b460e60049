"""The files that a contract's review is about."""

from proofaudit.model.code import Role
from proofaudit.model.requirement import Requirement
from proofaudit.project.code.links import code_links
from proofaudit.project.compatibility.offers import covered, offers
from proofaudit.project.contracts.components import is_contract
from proofaudit.project.contracts.provided import (
    ResolutionState,
    catalog_for,
    resolve,
)
from proofaudit.project.project import Project


def contract_artifacts(project: Project, requirement: Requirement) -> tuple[str, ...]:
    """Its implementing files and the file that provides it, sorted. The latter may be missing."""
    if not is_contract(requirement):
        return ()
    implementing = {link.path for link in code_links(project).of(requirement.id, Role.IMPLEMENTS)}
    return tuple(sorted(implementing | _providing(project, requirement)))


def _providing(project: Project, contract: Requirement) -> set[str]:
    catalog = catalog_for(project, contract)
    operations = covered(project, contract, offers(project)).values()
    found = {x.operation.path for each in operations for x in each if x.api}
    if catalog is None:
        return found
    # An operation that has just been renamed, or whose file is broken, still belongs there.
    is_lost = (catalog.faults and not found) or resolve(
        project, contract
    ).verdict is ResolutionState.MISSING
    return set(catalog.files) if is_lost else found
