"""`proof req supersede` and `proof req retire`."""

from collections.abc import Sequence

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.notices import mention_references
from proofaudit.edits import lifecycle
from proofaudit.edits.merge import Holding, carry_over, only_in
from proofaudit.edits.relink import Referrer, references
from proofaudit.edits.relink import relink as repoint_links
from proofaudit.project.contracts.twins.meanings import call_differences
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import plain_line


# Implements: SW-REQ-868
def _is_on_record(ctx: click.Context) -> bool:
    """Then only links are left to move, and a name or a reason would be thrown away."""
    if "proof.on_record" not in ctx.meta:
        project, old = options.open_project(as_is=True), ctx.params["old"]
        new = project.live_replacement(old)
        ctx.meta["proof.on_record"] = new != old and new == ctx.params["replacement"]
    return bool(ctx.meta["proof.on_record"])


@click.command()
@click.argument("old", metavar="ID", shell_complete=options.complete_ids)
@click.option(
    "--replacement",
    metavar="ID",
    required=True,
    shell_complete=options.complete_ids,
    help="The live requirement to keep.",
)
@options.recorded_option("--reason", "Why, for the record.", unless=_is_on_record)
@options.recorded_option("--by", "Who decided, for the record.", unless=_is_on_record)
@click.option("--relink", is_flag=True, help="Repoint what links to ID; works in a later call too.")
@click.option("--merge", is_flag=True, help="Relink, and carry over what only ID holds.")
@options.edit_options
@options.project_options
def supersede(
    old: str,
    replacement: str,
    reason: str | None,
    by: str | None,
    relink: bool,
    merge: bool,
    dry_run: bool,
) -> None:
    """Close a requirement in favour of another. Its file stays, with a lifecycle record."""
    signature = lifecycle.Signature(by, reason) if by and reason else None
    relink = relink or merge
    with options.editing(dry_run) as (project, plan):
        changed = lifecycle.supersede(project, plan, old, replacement, signature)
        pointing = references(project, old)
        holdings = only_in(project, old, replacement)
        differences = call_differences(project, old, replacement)
        if relink:
            repoint_links(project, plan, old, replacement)
        if merge:
            carry_over(project, plan, replacement, holdings)
    if changed:
        console.say(f"{old} {'would be' if dry_run else 'is now'} superseded by {replacement}.")
    else:
        recorded = project.requirements[old].replacement
        chain = "" if recorded == replacement else f", which leads to {replacement}"
        console.say(f"{old} is already superseded by {recorded}{chain}; its record stays as it is.")
    if differences:
        console.notice(f"{replacement} describes another call than {old}: {'; '.join(differences)}")
    if merge and (carried := [x for x in holdings if not x.obstacle]):
        _list(f"{'Would carry' if dry_run else 'Carried'} over to {replacement}:", carried)
    if left := [x for x in holdings if x.obstacle or not merge]:
        _list(f"Only in {old}:", left)
        if replacement in project.requirements and not all(x.obstacle for x in left):
            console.say(f"Run the same command with --merge to carry them over to {replacement}.")
    if relink and pointing:
        if moved := [r for r in pointing if r.source != replacement]:
            _list(f"{'Would relink' if dry_run else 'Relinked'} to {replacement}:", moved)
        if dropped := [r for r in pointing if r.source == replacement]:
            _list(f"{'Would drop' if dry_run else 'Dropped'}, as links to itself:", dropped)
        mention_references(project, old)
    else:
        _list_remaining(
            project, old, pointing, "Run the same command with --relink to repoint them."
        )


@click.command()
@click.argument("identifier", metavar="ID", shell_complete=options.complete_ids)
@options.reason_option
@options.by_option
@options.edit_options
@options.project_options
def retire(identifier: str, reason: str, by: str, dry_run: bool) -> None:
    """Close a requirement that has no replacement. Its file stays, with a lifecycle record."""
    signature = lifecycle.Signature(by, reason)
    with options.editing(dry_run) as (project, plan):
        changed = lifecycle.retire(project, plan, identifier, signature)
        pointing = references(project, identifier)
    state = "is already" if not changed else "would be" if dry_run else "is now"
    console.say(f"{identifier} {state} retired.")
    _list_remaining(project, identifier, pointing, "Remove those links, or point them elsewhere.")


def _list_remaining(
    project: Project, identifier: str, pointing: list[Referrer], advice: str
) -> None:
    may_be_named = mention_references(project, identifier)
    if pointing:
        _list(f"Still pointing at {identifier}:", pointing)
        console.say(advice)
    elif not (project.unreadable or may_be_named):
        console.say(f"Nothing live points at {identifier}.")
    for path in project.unreadable.values():
        console.notice(f"{path} cannot be read, and may point at {identifier}")


def _list(title: str, entries: Sequence[Referrer | Holding]) -> None:
    console.say(title)
    for entry in entries:
        console.say(plain_line(f"  {entry}"))
