"""Contracts, and the components that are their parties."""

from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import one_line
from proofaudit.project.components import Components as Components
from proofaudit.project.components import components as components
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import is_at_home, others

CONTRACT_DETAILS = (
    "type",
    "protocol",
    "version",
    "owner",
    "assumptions",
    "guarantees",
    "compatibility_policy",
)
"""The keys of `interface` that are shown beside the call."""


def is_contract(requirement: Requirement) -> bool:
    """It has an `interface:` block, or is filed where it should have one."""
    filed_as_one = requirement.spec.type in ("interface", "integration")
    return filed_as_one or isinstance(requirement.data.get("interface"), dict)


@fact
def live_contracts(project: Project) -> list[Requirement]:
    return [requirement for requirement in project.live if is_contract(requirement)]


@fact
def all_contracts(project: Project) -> list[Requirement]:
    """The live ones, and after them those of other repositories."""
    items = project.items.values() if others(project) else ()
    theirs = (x for x in items if x.repository and x.is_live and is_contract(x))
    return [*live_contracts(project), *theirs]


# Implements: SW-REQ-795
@fact
def bordering_contracts(project: Project) -> list[Requirement]:
    """The project's own, and those of other repositories that have a party here."""
    return [
        contract
        for contract in all_contracts(project)
        if not contract.repository
        or any(is_at_home(project, x) for x in parties(project, contract))
    ]


def parties(project: Project, contract: Requirement) -> tuple[str, str]:
    """The caller and the callee, under their components' own names."""
    name = components(project).name
    return name(contract.text("interface", "caller")), name(contract.text("interface", "callee"))


def call_of(contract: Requirement) -> str:
    """`caller→callee: signature`, as the contract spells it."""
    caller, callee, signature = (
        one_line(contract.text("interface", part)) or f"(no {part})"
        for part in ("caller", "callee", "signature")
    )
    return f"{caller}→{callee}: {signature}"
