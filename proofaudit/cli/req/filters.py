"""The options of `proof req list` that ask about any field, type or link."""

import click

from proofaudit.cli.common.options import F
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import ANY_KIND, Requirement
from proofaudit.model.rules.conditions import AllOf, Condition, Has, Is, Linked, Not, terms_of
from proofaudit.project.items.selection import link_kinds_of, select
from proofaudit.project.items.unknown_names import unknown_names
from proofaudit.project.project import Project
from proofaudit.project.results.matrix import passing

_FILTERS = {
    "--type": ("TYPE", "Only this type, such as contract, hazard or known_issue."),
    "--where": ("FIELD=VALUE", "Only with this value, or one of A,B. FIELD!=VALUE is the rest."),
    "--has": ("NAME", "Only with this field or link kind, or a parent, code, test, passing_test."),
    "--lacks": ("NAME", "The opposite of --has."),
    "--links-to": ("[KIND:]ID", "Only what links to this item, or with KIND alone to any."),
    "--linked-from": ("[KIND:]ID", "Only what this item, or with KIND alone any, links to."),
}


def filter_options(command: F) -> F:
    for flag, (metavar, text) in reversed(_FILTERS.items()):
        command = click.option(flag, multiple=True, metavar=metavar, help=text)(command)
    return command


def filtered(project: Project, given: dict[str, tuple[str, ...]]) -> list[Requirement]:
    """The items that fit every filter. A name that means nothing is refused."""
    terms: list[Condition] = [Is("type", given["type"])] if given["type"] else []
    terms += map(_comparison, given["where"])
    terms += map(Has, given["has"])
    terms += (Not(Has(name)) for name in given["lacks"])
    terms += (_link(project, typed, is_incoming=False) for typed in given["links_to"])
    terms += (_link(project, typed, is_incoming=True) for typed in given["linked_from"])
    if not terms:
        return list(project.requirements.values())
    condition = AllOf(tuple(terms))
    if unknown := unknown_names(project, terms_of(condition)):
        raise ProofError(f"the filter {unknown[0]}")
    if Has("passing_test") in terms_of(condition) and passing(project) is None:
        raise ProofError("no test report was read, so no test is known to pass")
    return select(project, condition)


def _comparison(typed: str) -> Condition:
    field, sign, values = typed.partition("=")
    if not (sign and field.rstrip("! ") and values):
        raise click.UsageError(f"--where takes FIELD=VALUE, not {typed}")
    term = Is(field.rstrip("! ").strip(), tuple(x.strip() for x in values.split(",")))
    return Not(term) if field.endswith("!") else term


def _link(project: Project, typed: str, *, is_incoming: bool) -> Condition:
    kind, _, identifier = typed.partition(":")
    if typed in project.items or not (
        kind in link_kinds_of(project) or identifier in project.items
    ):
        kind, identifier = ANY_KIND, typed
    other = Is("id", (project.item(identifier).id,)) if identifier or kind != typed else AllOf(())
    # "Some end is it" would pass over an item that is closed.
    return Not(Linked(kind, Not(other), is_incoming, is_every=True))
