"""Writes proposed components into a new proof.yaml."""

from proofaudit.edits.files.plan import Plan
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.project.proposals.propose import ComponentProposal, propose_components


def add_components(plan: Plan) -> ComponentProposal:
    proposal = propose_components(plan.root)
    keys = ("paths", "aliases", "provides")
    entries = {
        component.name: {key: list(values) for key in keys if (values := getattr(component, key))}
        for component in proposal.components
    }
    if entries:
        plan.yaml(CONFIG_NAMES[0]).set(("project", "components"), entries)
    return proposal
