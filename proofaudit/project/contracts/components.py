"""Contracts, and the components that are their parties."""

from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import one_line
from proofaudit.project.components import Components as Components
from proofaudit.project.components import components as components
from proofaudit.project.project import Project, fact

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
