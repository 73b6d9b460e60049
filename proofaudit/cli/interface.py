"""`proof interface`: contracts, the boundaries that need them, and their control document."""

import os

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.endings import format_for
from proofaudit.cli.common.lazy import LazyGroup
from proofaudit.cli.common.notices import mention_faults
from proofaudit.edits.contracts import draft_contracts
from proofaudit.model.contracts.boundary import Use
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import counted, did_you_mean, fold, listing
from proofaudit.project.changes.api_changes import api_changes
from proofaudit.project.contracts.boundaries import HOW_TO_FIND_BOUNDARIES, survey
from proofaudit.project.contracts.components import components, is_contract, parties
from proofaudit.project.contracts.control_document import document_path
from proofaudit.project.project import MAX_TEXT_BYTES, Project
from proofaudit.project.repositories.joined import require_repositories
from proofaudit.reports.escaping.plain_text import plain, to_json
from proofaudit.reports.views import api_changes as change_views
from proofaudit.reports.views import interfaces as views
from proofaudit.reports.views.control_document import is_generated, render_control_document


@click.group(cls=LazyGroup)
def interface() -> None:
    """List, discover and document interface contracts."""


@interface.command("list")
@click.option("--all", "with_closed", is_flag=True, help="Also those that are no longer live.")
@click.option(
    "--component", metavar="NAME", help="Only those in which it is the caller or the callee."
)
@options.format_option("table", "json")
@options.output_option
@options.project_options
def list_(with_closed: bool, component: str | None, output_format: str, output: str | None) -> None:
    """List the live contracts."""
    project = options.open_project()
    wanted = None if component is None else _party(project, component)
    rows = [
        views.contract_row(project, r)
        for r in project.requirements.values()
        if is_contract(r)
        and (r.is_live or with_closed)
        and (not wanted or wanted in map(fold, parties(project, r)))
    ]
    if output_format == "json":
        console.emit(to_json({"schema_version": 1, "contracts": rows}), output)
    else:
        console.emit(plain(views.contracts_text(rows)), output)
    mention_faults(project)


@interface.command()
@click.argument("identifier", metavar="ID", shell_complete=options.complete_ids)
@options.format_option("table", "json")
@options.output_option
@options.test_report_option
@options.project_options
def show(identifier: str, output_format: str, output: str | None) -> None:
    """Show a contract with its operation, call sites, files and witnesses."""
    project = options.open_project()
    contract = project.link_target(identifier)
    if not is_contract(contract):
        raise ProofError(f"{identifier} has no `interface:` block; `proof req show` shows it")
    if output_format == "json":
        console.emit(to_json(views.contract_json(project, contract)), output)
    else:
        console.emit(plain(views.contract_text(project, contract)), output)
    mention_faults(project)


@interface.command()
@click.option(
    "--served", is_flag=True, help="List what each component serves, in place of the calls."
)
@click.option("--write", is_flag=True, help="Draft a contract for each call that has none.")
@click.option(
    "--spec", metavar="SPEC", help="With --write: the spec for the drafts, by path, prefix or type."
)
@click.option(
    "--satisfies",
    "--parent",
    metavar="ID",
    multiple=True,
    shell_complete=options.complete_ids,
    help="With --write: a requirement that the drafts serve. May repeat.",
)
@options.dry_run_option
@options.format_option("table", "json")
@options.output_option
@options.project_options
def discover(
    served: bool,
    write: bool,
    spec: str | None,
    satisfies: tuple[str, ...],
    dry_run: bool,
    output_format: str,
    output: str | None,
) -> None:
    """List the boundaries between components that the code shows."""
    if not write and (spec or satisfies or dry_run):
        raise click.UsageError("--spec, --satisfies and --dry-run need --write")
    if served and write:
        raise click.UsageError("--served and --write do not go together")
    drafted: dict[Use, str] = {}
    if write:
        with options.editing(dry_run, show_diff=output_format != "json") as (project, plan):
            drafted = draft_contracts(project, plan, spec, satisfies)
    else:
        project = options.open_project()
    found = survey(project)
    if output_format == "json":
        console.emit(to_json(views.discovery_json(project, drafted)), output)
    elif served:
        console.emit(plain("\n".join(views.served_lines(project))), output)
    elif not found.is_blind:
        console.emit(plain("\n".join(views.discovery_lines(project, drafted))), output)
        if write:
            console.say(
                f"{'Would draft' if dry_run else 'Drafted'} {counted(len(drafted), 'contract')}"
            )
    for text in found.unexamined if found.is_blind else found.left_out:
        console.notice(text)
    mention_faults(project)
    if found.faults:
        raise ProofError("\n".join(["boundaries may be missing:", *map(str, found.faults)]))
    if found.is_blind and not served:
        raise ProofError(HOW_TO_FIND_BOUNDARIES)


# Implements: SW-REQ-685
@interface.command(short_help="List the changes to APIs, and whom they break.")
@click.argument("base", required=False)
@options.format_option("table", "json", "markdown")
@options.output_option
@options.project_options
def changes(base: str | None, output_format: str, output: str | None) -> None:
    """List the changes to APIs since HEAD left BASE, or since each contract's last review.

    To fail on those that break a consumer, run: proof audit --check interface_changes_compatible
    """
    project = options.open_project()
    require_repositories(project)
    found = api_changes(project, base, with_reviews=base is None)
    if output_format == "json":
        console.emit(to_json(change_views.changes_json(project, found, base)), output)
    elif output_format == "markdown":
        console.emit(change_views.changes_markdown(found, base), output, utf8=True)
    else:
        console.emit(change_views.changes_text(found, base), output)
    mention_faults(project)
    if found.unreadable:
        raise ProofError("\n".join(["changes may be missing:", *found.unreadable]))
    for text in change_views.unexamined(found):
        console.notice(text)
    if not (found.compared or found.changes or found.unpinned):
        how = "give a component `provides`" if base else "name a revision, such as origin/main"
        console.notice(f"there was no operation to compare; {how}")


@interface.command(short_help="Write the interface control document.")
@options.output_file_option("Write to FILE, in place of the configured path.")
@click.option("--force", is_flag=True, help="Replace a document that was written by hand.")
@options.dry_run_option
@options.project_options
def icd(output: str | None, force: bool, dry_run: bool) -> None:
    """Write the interface control document, as Markdown with a Mermaid diagram.

    It goes to -o FILE, else to checks.interface_control_document.path, else to standard output.
    """
    format_for(output, ["markdown"])
    project = options.open_project()
    if output or not document_path(project):
        document = _whole_document(project)
        if output and console.is_file(output):
            document = _in_place_of(_content(output), output, document, force)
        console.emit(document, None if dry_run else output, utf8=True)
        return
    with options.editing(dry_run) as (project, plan):
        path = document_path(project) or ""
        document = _in_place_of(plan.read(path) or b"", path, _whole_document(project), force)
        plan.write(path, document.encode())
        verb = ("Would write" if dry_run else "Wrote") if plan.changes else "Already current:"
    console.say(f"{verb} {path}")


def _in_place_of(old: bytes, path: str, document: str, force: bool) -> str:
    """The document with the line ends of the one before, which must not be somebody's work."""
    if old.strip() and not is_generated(old) and not force:
        raise ProofError(f"{path} was not written by this command; --force replaces it")
    return document.replace("\n", "\r\n") if b"\r\n" in old else document


def _content(path: str) -> bytes:
    """Empty for a new file, a device or a pipe."""
    if not os.path.isfile(path):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_TEXT_BYTES)
    except OSError as error:
        raise ProofError(f"could not read {path}, so it is kept: {error.strerror}") from None


def _party(project: Project, typed: str) -> str:
    """The folded name of a component, or of a party that only contracts name."""
    names = [name for c in components(project).all for name in (c.name, *c.aliases)]
    contracts = filter(is_contract, project.requirements.values())
    known = dict.fromkeys(
        filter(None, [*names, *(x for c in contracts for x in parties(project, c))])
    )
    if fold(typed) not in map(fold, known):
        hint = did_you_mean(typed, known) or (f"; there are: {listing(known)}" if known else "")
        mention_faults(project)
        raise ProofError(f"no component or party to a contract is called `{typed}`{hint}")
    return fold(components(project).name(typed))


def _whole_document(project: Project) -> str:
    require_repositories(project)
    if project.unreadable:
        raise ProofError("the document would leave out unreadable files; run `proof validate`")
    return render_control_document(project)
