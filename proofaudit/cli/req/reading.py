"""`proof req`: reading requirements. The commands that write are in files of their own."""

from typing import Any

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.lazy import LazyGroup
from proofaudit.cli.common.notices import mention_faults
from proofaudit.cli.req.filters import filter_options, filtered
from proofaudit.edits.create import find_spec
from proofaudit.edits.yaml.text import dump
from proofaudit.model.requirement import LIVE_STATUSES, TERMINAL_STATUSES, Requirement
from proofaudit.model.spelling import fold, shorten
from proofaudit.project.contracts.components import components
from proofaudit.project.project import Project
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain, to_json
from proofaudit.reports.text.wrapping import cut_to_fit
from proofaudit.reports.views.signoffs import signoff_lines, signoffs_json

_WRITERS = {
    "new": ("req.new:new", "Create a requirement with an id that was never used."),
    "approve": ("req.approve:approve", "Approve requirements as they now stand."),
    "verify": ("req.approve:verify", "Record an inspection, analysis or demonstration."),
    "rename": ("req.rename:rename", "Give a requirement another id, everywhere."),
    "reschedule": ("req.reschedule:reschedule", "Set the next review date."),
    "supersede": ("req.close:supersede", "Close a requirement in favour of another."),
    "retire": ("req.close:retire", "Close a requirement that has no replacement."),
}


@click.group(cls=LazyGroup, lazy=_WRITERS)
def req() -> None:
    """List, show, create, approve, supersede and retire requirements."""


@req.command("list")
@click.option("--spec", metavar="SPEC", help="Only this spec, by path, prefix or type.")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(["live", *LIVE_STATUSES, *TERMINAL_STATUSES], case_sensitive=False),
    help="Only this status. May repeat.",
)
@click.option("--component", metavar="NAME", help="Only this component.")
@filter_options
@options.format_option("table", "json")
@options.output_option
@options.project_options
def list_(
    spec: str | None,
    statuses: tuple[str, ...],
    component: str | None,
    output_format: str,
    output: str | None,
    **filters: tuple[str, ...],
) -> None:
    """List requirements, or those that fit every filter."""
    project = options.open_project()
    level = find_spec(project, spec) if spec else None
    chosen = [
        r
        for r in filtered(project, filters)
        if level in (None, r.spec)
        and (not statuses or r.status in statuses or (r.is_live and "live" in statuses))
        and (component is None or _is_in(project, r, component))
    ]
    if output_format == "json":
        console.emit(
            to_json({"schema_version": 1, "requirements": list(map(_row, chosen))}), output
        )
    else:
        rows = [(r.id, r.status, r.text("component"), _gist(r)) for r in chosen]
        lines = columns([("ID", "STATUS", "COMPONENT", "DESCRIPTION"), *rows])
        if console.is_terminal(output):
            lines = [cut_to_fit(line, console.width()) for line in lines]
        console.emit(plain("\n".join(lines)), output)
    mention_faults(project)


@req.command()
@click.argument("identifier", metavar="ID", shell_complete=options.complete_ids)
@options.format_option("table", "json")
@options.output_option
@options.project_options
def show(identifier: str, output_format: str, output: str | None) -> None:
    """Show one requirement, with its parents, children and other links."""
    project = options.open_project()
    requirement = project.item(identifier)
    parents, children = project.parents(identifier), project.children(identifier)
    others = project.trace.cross_links(identifier)
    if output_format == "json":
        links: dict[str, Any] = {
            "parents": parents,
            "children": children,
            "replacement": requirement.replacement,
        }
        links["links"] = [{"source": x.source, "target": x.target, "kind": x.kind} for x in others]
        links |= signoffs_json(project, identifier)
        data = {"schema_version": 1, **_row(requirement), **links, "data": requirement.data}
        console.emit(to_json(data), output)
    else:
        filled = {key: value for key, value in requirement.data.items() if value}
        lines = [f"{requirement.at()}\n", dump(filled).decode()]
        for title, ids in (("Parents", parents), ("Children", children)):
            related = [project.items[other] for other in ids]
            rows = [(r.id, r.status, _gist(r)) for r in related]
            lines.append(f"{title}:" if ids else f"{title}: none")
            lines += (f"  {line}" for line in columns(rows))
        if others:
            table = columns([(x.source, x.kind, x.target) for x in others])
            lines += ["Links:", *(f"  {line}" for line in table)]
        lines += signoff_lines(project, identifier)
        console.emit(plain("\n".join(lines)), output)
    mention_faults(project)


def _gist(item: Requirement) -> str:
    return shorten(item.description or item.text("title"), 70)


def _is_in(project: Project, requirement: Requirement, component: str) -> bool:
    name = components(project).name
    return fold(name(requirement.text("component"))) == fold(name(component))


def _row(requirement: Requirement) -> dict[str, Any]:
    return {
        "id": requirement.id,
        "type": requirement.type,
        "status": requirement.status,
        "spec": requirement.spec.path,
        "component": requirement.text("component"),
        "description": requirement.description,
        "path": requirement.path,
    }
