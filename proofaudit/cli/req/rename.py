"""`proof req rename`."""

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.notices import mention_references
from proofaudit.edits import rename as edits
from proofaudit.model.spelling import counted, listing


@click.command()
@click.argument("old_id", metavar="OLD", shell_complete=options.complete_ids)
@click.argument("new_id", metavar="NEW")
@options.edit_options
@options.project_options
def rename(old_id: str, new_id: str, dry_run: bool) -> None:
    """Give a requirement another id, in its file and in every link, marker and record.

    All files change or none. Reviews, approvals and verdicts that held still hold.
    """
    with options.editing(dry_run) as (project, plan):
        path = edits.rename(project, plan, old_id, new_id)
        written = counted(sum(change.new is not None for change in plan.changes), "file")
        left = list(edits.mentions(project, plan, old_id))
        mention_references(project, old_id)
    verb = "Would rename" if dry_run else "Renamed"
    console.say(f"{verb} {old_id} to {new_id}, in {path}: {written} in all.")
    if left:
        console.notice(f"{old_id} still stands as plain text in {listing(left)}")
