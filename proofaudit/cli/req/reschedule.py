"""`proof req reschedule`."""

from datetime import timedelta

import click

from proofaudit.cli.common import console, options
from proofaudit.edits.lifecycle import reschedule as set_review_date
from proofaudit.model.spelling import counted, listing
from proofaudit.project.changes.approvals import reviews_with_approvals
from proofaudit.project.items.review_dates import overdue
from proofaudit.project.waivers import today


@click.command()
@click.argument("identifiers", metavar="[ID]...", nargs=-1, shell_complete=options.complete_ids)
@click.option("--overdue", "all_overdue", is_flag=True, help="Every item that is past its date.")
@click.option(
    "--days",
    type=click.IntRange(0, 3660),
    required=True,
    help="The next review is due this many days from today.",
)
@options.edit_options
@options.project_options
def reschedule(identifiers: tuple[str, ...], all_overdue: bool, days: int, dry_run: bool) -> None:
    """Set the next `review_date` of known issues, risks or other items that you have reviewed."""
    if bool(identifiers) == all_overdue:
        raise click.UsageError("give ids, or --overdue")
    due = today() + timedelta(days)
    with options.editing(dry_run) as (project, plan):
        chosen = list(dict.fromkeys(identifiers)) or overdue(project)
        for identifier in chosen:
            set_review_date(project, plan, identifier, due)
        signed = [x for x in chosen if x in reviews_with_approvals(project).records]
    if signed:
        console.notice(
            f"the date is part of what was approved or reviewed in {listing(signed, most=3)}, "
            "so the audit will ask for that again"
        )
    if chosen:
        what = f"the next review of {counted(len(chosen), 'item')} to {due}"
        console.say(f"{'Would set' if dry_run else 'Set'} {what}: {listing(chosen, most=3)}")
    else:
        console.say("No review is overdue.")
