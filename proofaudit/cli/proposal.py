"""What `proof init` says of the components that it proposes."""

from proofaudit.cli.common import console
from proofaudit.project.proposals.propose import ComponentProposal
from proofaudit.reports.columns import columns


def show_proposal(proposal: ComponentProposal) -> None:
    for fault in proposal.faults:
        console.notice(f"{fault}; components may be missing")
    if not proposal.components:
        return
    rows = [(x.name, ", ".join(x.paths), because) for x, because in proposal.components.items()]
    console.say("\n".join(columns([("COMPONENT", "PATHS", "FOUND IN"), *rows])))
    console.say("Correct these in proof.yaml; `proof interface discover` lists their calls.")
