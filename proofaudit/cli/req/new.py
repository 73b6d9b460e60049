"""`proof req new`."""

from typing import Any

import click

from proofaudit.cli.common import console, options
from proofaudit.edits.create import (
    create_requirement,
    find_spec,
    require_live_parents,
    require_own_format,
)
from proofaudit.edits.ids import new_ids
from proofaudit.edits.lifecycle import timestamp
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import Spec
from proofaudit.project.project import Project


@click.command()
@click.argument("spec_name", metavar="[SPEC]", required=False)
@click.option("--spec", "spec_option", metavar="SPEC", help="The same as the argument.")
@click.option("--description", default="", help="What is required.")
@click.option("--rationale", help="Why.")
@click.option("--component", metavar="NAME", help="The component that owns it.")
@click.option(
    "--satisfies",
    "--parent",
    metavar="ID",
    multiple=True,
    shell_complete=options.complete_ids,
    help="A requirement that it serves. May repeat.",
)
@click.option("--type", "item_type", metavar="TYPE", help="One of `item_types` in proof.yaml.")
@click.option("--link", metavar="KIND:ID", multiple=True, help="A link of a declared kind.")
@click.option("--caller", help="For a contract: who calls.")
@click.option("--callee", help="For a contract: who is called.")
@click.option("--signature", help="For a contract: the call.")
@options.recorded_option("--by", "Who wrote it, for the record.", required=False)
@options.edit_options
@options.project_options
def new(
    spec_name: str | None,
    spec_option: str | None,
    description: str,
    rationale: str | None,
    component: str | None,
    satisfies: tuple[str, ...],
    item_type: str | None,
    link: tuple[str, ...],
    by: str | None,
    dry_run: bool,
    **interface: str | None,
) -> None:
    """Create a draft requirement with an id that was never used.

    SPEC is a path, prefix or type from proof.yaml. It may be left out where only one fits.
    """
    call = {key: interface[key] for key in ("caller", "callee", "signature") if interface[key]}
    with options.editing(dry_run) as (project, plan):
        require_live_parents(project, satisfies)
        name = spec_name or spec_option
        spec = find_spec(project, name) if name else _only_fit(project, satisfies, bool(call))
        require_own_format(spec)
        identifier = next(new_ids(project, plan, spec))
        data: dict[str, Any] = {"id": identifier, "version": 1, "status": "draft"}
        data["description"] = description
        traces = _traces(project, satisfies, link)
        if item_type and item_type not in project.config.vocabulary.item_types:
            raise ProofError(f"{item_type} is not in `item_types` of {project.config.path}")
        optional = {
            "type": item_type,
            "rationale": rationale,
            "component": component,
            "traces": traces,
            "interface": call,
            "history": ({"created_by": by} if by else {}) | {"created_at": timestamp()},
        }
        path = create_requirement(plan, spec, data | {k: v for k, v in optional.items() if v})
    console.say(f"{'Would create' if dry_run else 'Created'} {identifier} in {path}")


def _traces(
    project: Project, satisfies: tuple[str, ...], links: tuple[str, ...]
) -> dict[str, list[str]]:
    traces = {"satisfies": list(dict.fromkeys(satisfies))} if satisfies else {}
    for kind, _, target in (typed.partition(":") for typed in dict.fromkeys(links)):
        if kind not in project.config.vocabulary.link_kinds:
            raise ProofError(f"{kind} is not in `link_kinds` of {project.config.path}")
        traces.setdefault(kind, []).append(project.item(target).id)
    return traces


def _only_fit(project: Project, parents: tuple[str, ...], is_contract: bool) -> Spec:
    specs = list(project.config.specs)
    above = {project.requirements[x].spec.path for x in parents if x in project.requirements}
    fits = [
        spec
        for spec in specs
        if (spec.type == "interface") == is_contract and (not above or spec.parent_spec in above)
    ]
    if len(specs) == 1 or len(fits) == 1:
        return (fits or specs)[0]
    raise ProofError(f"name the spec: one of {', '.join(spec.path for spec in specs)}")
