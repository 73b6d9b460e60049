"""`proof trace review`, `suspect` and `impact`."""

import os
from pathlib import Path

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.notices import mention_repositories
from proofaudit.edits import reviews as edits
from proofaudit.edits.lifecycle import Signature
from proofaudit.model.contracts.api_change import Compatibility
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import counted, listing
from proofaudit.project.changes.api_changes import api_changes
from proofaudit.project.changes.impact import linked_to
from proofaudit.project.changes.old_text import diffs_from_base, diffs_from_git
from proofaudit.project.changes.staleness import stale_contracts
from proofaudit.project.changes.suspects import standing, standing_since
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import repository_at
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.readers.stored.review_records import FOLDER
from proofaudit.reports.escaping.plain_text import plain_line, to_json
from proofaudit.reports.views.impact import impact_json, impact_text
from proofaudit.reports.views.suspects import SuspectReport, suspects_json, suspects_text

_HOW_TO_START = (
    "Nothing is reviewed yet. Start with `proof trace review --all`, "
    "or compare with a revision: --since REV."
)


@click.command()
@click.argument("identifiers", metavar="[ID]...", nargs=-1, shell_complete=options.complete_ids)
@click.option("--suspect", "suspects", is_flag=True, help="Every suspect and stale contract.")
@click.option("--since", metavar="REV", help="With --suspect: those that `suspect --since` lists.")
@click.option("--all", "everything", is_flag=True, help="Every live one with no current review.")
@click.option(
    "--accept-breaks",
    is_flag=True,
    help="With ids: the consumers are ready for the breaking changes to these contracts.",
)
@options.reason_option
@options.by_option
@options.edit_options
@options.project_options
def review(
    identifiers: tuple[str, ...],
    suspects: bool,
    since: str | None,
    everything: bool,
    accept_breaks: bool,
    reason: str,
    by: str,
    dry_run: bool,
) -> None:
    """Record that requirements fit their parents, code and tests as all of them now stand."""
    if bool(identifiers) + suspects + everything != 1:
        raise click.UsageError("give ids, or --suspect, or --all")
    if since is not None and not suspects:
        raise click.UsageError("--since needs --suspect")
    if accept_breaks and not identifiers:
        raise click.UsageError("--accept-breaks needs ids")
    signature = Signature(by, reason)
    with options.editing(dry_run) as (project, plan):
        chosen = list(identifiers)
        if everything:
            chosen = [requirement.id for requirement in project.live]
        elif suspects:
            found = standing(project) if since is None else _since(project, since).standing
            chosen = [entry.id for entry in found.suspects]
            if since is None:
                chosen += [x.id for x in stale_contracts(project) if not x.line_ends_only]
        broken = _broken_since_review(project)
        done = edits.review(
            project, plan, chosen, signature, keep_current=everything, accept_breaks=accept_breaks
        )
    if done:
        verb = "Would review" if dry_run else "Reviewed"
        console.say(f"{verb} {counted(len(done), 'requirement')}: {listing(done)}")
        if not dry_run:
            console.say(f"Commit {FOLDER}/ with the change.")
    else:
        console.say("Nothing is suspect." if suspects else "Every review is current.")
    if not accept_breaks and (passed_over := [x for x in done if x in broken]):
        console.notice(
            f"the operations of {listing(passed_over)} had breaking changes since the last review; "
            "an audit with --since reports them unless the review has --accept-breaks"
        )
    if suspects:
        _mention_stale(project, done)
    _warn_of_unread(project)


@click.command()
@click.option("--since", metavar="REV", help="Compare with where HEAD left REV; needs no records.")
@options.format_option("table", "json")
@options.output_option
@options.verbose_option
@options.project_options
def suspect(since: str | None, output_format: str, output: str | None, verbose: bool) -> None:
    """List what changed since it was reviewed, with the diff and what lies downstream.

    To fail on suspects, run: proof audit --check suspect_clean --fail-level warn
    """
    project = options.open_project()
    if since is None:
        found = standing(project)
        report = SuspectReport(project, found, diffs_from_git(project, found.suspects))
    else:
        report = _since(project, since)
    if output_format == "json":
        console.emit(to_json(suspects_json(report)), output)
    elif since is None and not (found.suspects or found.current or report.stale()):
        console.emit(_HOW_TO_START, output)
    else:
        color = console.use_color(output)
        console.emit(suspects_text(report, verbose=verbose, color=color), output)
    _mention_stale(project, [contract.id for contract in report.stale()])
    _warn_of_unread(project)


@click.command()
@click.argument("target", metavar="ID|PATH", shell_complete=options.complete_ids)
@options.format_option("table", "json")
@options.output_option
@options.verbose_option
@options.project_options
def impact(target: str, output_format: str, output: str | None, verbose: bool) -> None:
    """Show all that a change to a requirement, file, folder or PATH:SYMBOL would touch."""
    project = options.open_project()
    is_id = target in project.requirements or target in project.other_items
    starts = [target] if is_id else _linked(project, target)
    if output_format == "json":
        console.emit(to_json(impact_json(project, target, starts)), output)
    elif starts:
        console.emit(impact_text(project, starts, verbose), output)
    else:
        console.emit(plain_line(f"No live requirement is linked to {target}."), output)
    _warn_of_unread(project)


def _since(project: Project, revision: str) -> SuspectReport:
    commit = require_git(project, "--since").merge_base(revision)
    with snapshot(project, commit) as base:
        if base is None:
            console.notice(f"at {commit[:12]} the project did not exist in this folder")
        elif base.unreadable:
            names = listing(base.unreadable.values())
            console.notice(f"unreadable at {commit[:12]}, so counted as new: {names}")
        found = standing_since(project, base)
        diffs = diffs_from_base(project, base, found.suspects) if base else {}
    return SuspectReport(project, found, diffs, revision, commit)


def _linked(project: Project, target: str) -> list[str]:
    """A path is taken from the current folder, or failing that from the project's."""
    for typed, symbol in ((target, ""), target.partition(":")[::2]):
        for folder in (options.start_folder(), project.root):
            file = Path(os.path.realpath(folder / typed))
            path = Path(os.path.relpath(file, project.root)).as_posix()
            is_known = file.is_relative_to(project.root) or repository_at(project, f"{path}/.")
            if typed and os.path.exists(file) and is_known:
                return linked_to(project, path, symbol)
    likely = project.likely_id(target)
    if project.is_unseen(target) or likely:
        return [project.link_target(target).id]
    raise ProofError(f"{target} is neither a requirement nor a path in the project")


def _broken_since_review(project: Project) -> set[str]:
    consumers = (x for change in api_changes(project, None).changes for x in change.consumers)
    return {x.contract for x in consumers if x.verdict is Compatibility.BREAKING and not x.accepted}


def _mention_stale(project: Project, handled: list[str]) -> None:
    """A contract can be stale through its operations or files without being suspect."""
    known = set(handled)
    if left := [x for x in stale_contracts(project) if x.id not in known]:
        how = "in line ends only" if all(x.line_ends_only for x in left) else "since their review"
        console.notice(
            f"the files of {listing(x.id for x in left)} changed {how}, which "
            "interface_staleness_clean reports; run `proof trace review ID`"
        )


def _warn_of_unread(project: Project) -> None:
    mention_repositories(project)
    paths = [*project.unreadable.values(), *(e.path for e in code_links(project).unreadable)]
    if paths:
        console.notice(f"left out, because they cannot be read: {listing(paths)}")
