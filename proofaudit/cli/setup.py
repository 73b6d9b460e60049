"""`proof init`, `proof recover` and `proof completion`."""

import click
from click.shell_completion import get_completion_class

from proofaudit.cli.common import console, options, receipt
from proofaudit.cli.proposal import show_proposal
from proofaudit.edits.adopt import adopt_project
from proofaudit.edits.components import add_components
from proofaudit.edits.create import DEFAULT_SPECS, create_project, project_folder
from proofaudit.edits.files import transaction
from proofaudit.edits.files.lock import locked
from proofaudit.readers.stored.config import find_root


@click.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, default=".", type=click.Path(file_okay=False)
)
@click.option("--name", help="The project's name, if not that of its folder.")
@click.option("--no-components", is_flag=True, help="Propose no components.")
@click.option("--own-format", is_flag=True, help="Look for no other tool's requirements.")
@options.edit_options
@options.project_options
def init(
    folder: str, name: str | None, no_components: bool, own_format: bool, dry_run: bool
) -> None:
    """Start a project: a proof.yaml with four levels, and the components that the files show.

    Where another tool keeps requirements here, proof.yaml names those instead of the levels.
    """
    root = (options.start_folder() / folder).resolve()
    with (
        project_folder(root, dry_run=dry_run),
        transaction.transaction(root, dry_run=dry_run) as plan,
    ):
        adopted = [] if own_format else adopt_project(plan, name or root.name)
        if not adopted:
            create_project(plan, name or root.name)
        proposal = None if no_components else add_components(plan)
        for spec in () if adopted else DEFAULT_SPECS:
            if not (root / spec.path / "requirements").exists():
                plan.create(f"{spec.path}/requirements/.gitkeep", b"")
    receipt.show_plan(plan, dry_run)
    if dry_run:
        return
    console.say(f"Created {root / 'proof.yaml'}")
    for line in adopted:
        console.say(line)
    if proposal:
        show_proposal(proposal)
    if adopted:
        console.say("Next: `proof audit`.")
    elif proposal and len(proposal.components) > 1:
        console.say("Next: `proof interface discover --write`, then `proof audit`.")
    else:
        console.say("Next: `proof req new stakeholder`, fill in its file, then `proof audit`.")


@click.command()
@receipt.receipt_option
@options.project_options
def recover() -> None:
    """Undo an edit that was interrupted. Every command that writes does this first, too."""
    # An interrupted `init` or import may not have written proof.yaml yet.
    root = find_root(options.start_folder()) or options.start_folder().resolve()
    with locked(root):
        recovery = transaction.recover(root)
    for path in recovery.restored:
        receipt.note_file(path, "changed")
    lines = [f"Put back {path}" for path in recovery.restored]
    console.say("\n".join([*lines, *recovery.warnings]) or "Nothing to undo.")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a script for shell completion. In ~/.bashrc: eval "$(proof completion bash)"."""
    if completer := get_completion_class(shell):
        console.emit(completer(ctx.find_root().command, {}, "proof", "_PROOF_COMPLETE").source())
