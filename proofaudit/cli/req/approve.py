"""`proof req approve`."""

import click

from proofaudit.cli.common import console, options
from proofaudit.edits import reviews
from proofaudit.edits.lifecycle import Signature


@click.command()
@click.argument(
    "identifiers", metavar="ID...", nargs=-1, required=True, shell_complete=options.complete_ids
)
@options.reason_option
@options.by_option
@options.dry_run_option
@options.project_options
def approve(identifiers: tuple[str, ...], reason: str, by: str, dry_run: bool) -> None:
    """Approve requirements as they now stand. A later edit makes the approval stale."""
    signature = Signature(by, reason)
    with options.editing(dry_run) as (project, plan):
        done = set(reviews.approve(project, plan, identifiers, signature))
    for identifier in dict.fromkeys(identifiers):
        if identifier in done:
            console.say(f"{identifier} {'would be' if dry_run else 'is now'} approved.")
        else:
            console.say(f"{identifier} is already approved as it stands.")
