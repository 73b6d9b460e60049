"""Repoints the links to a superseded requirement at its replacement."""

from dataclasses import dataclass

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.lifecycle import editable
from proofaudit.edits.markers import markers_of, repoint_markers
from proofaudit.edits.yaml.edit import YamlEdit
from proofaudit.model.errors import ProofError
from proofaudit.model.location import KeyPath, Location
from proofaudit.model.requirement import Link, LinkKind
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import repository_at


@dataclass(frozen=True, slots=True)
class Referrer:
    location: Location
    description: str
    source: str | None = None
    """The requirement that holds the link; None for a marker in code."""

    def __str__(self) -> str:
        return f"{self.location}: {self.description}"


def references(project: Project, identifier: str) -> list[Referrer]:
    """What still points at a requirement."""
    return [
        Referrer(project.locate(link.location), f"{link.source} {link.field}", link.source)
        for link in _live_links(project, identifier)
    ] + [
        Referrer(marker.location, f"{marker.symbol or 'the file'} {marker.role} it")
        for marker in markers_of(project, identifier)
    ]


def references_elsewhere(project: Project, identifier: str) -> list[Location]:
    """What points at it from other repositories, which are never written."""
    items = ((project.items[x.source], x) for x in project.links_to(identifier))
    links = (link.location for item, link in items if item.repository and item.is_live)
    markers = (x.location for x in code_links(project).of(identifier) if not x.entry)
    return [project.locate(x) for x in (*links, *markers) if repository_at(project, x.path)]


# Implements: SW-REQ-006
def relink(project: Project, plan: Plan, old_id: str, new_id: str) -> None:
    links = _live_links(project, old_id)
    _refuse_cycle(project, links, old_id, new_id)
    repoint_links(project, plan, links, old_id, new_id)
    repoint_markers(project, plan, old_id, new_id)


def repoint_links(
    project: Project, plan: Plan, links: list[Link], old_id: str, new_id: str
) -> None:
    if project.unreadable:
        path = next(iter(project.unreadable.values()))
        raise ProofError(f"{path} cannot be read and may link to {old_id}; run `proof validate`")
    fields = (
        (x.source, x.keys[:-1] if x.keys and isinstance(x.keys[-1], int) else x.keys)
        for x in links
        if x.source not in project.other_items
    )
    for source, keys in dict.fromkeys(fields):
        holder = project.issue_records.items.get(source) or editable(
            project, source, f"replace {old_id} with {new_id}"
        )
        edit = plan.yaml(holder.path)
        _repoint(edit, keys, old_id, None if source == new_id else new_id)


def _live_links(project: Project, identifier: str) -> list[Link]:
    """Links of closed items, lifecycle records and problem reports are history, and stay."""
    return [
        link
        for link in project.links_to(identifier)
        if link.kind is not LinkKind.REPLACED_BY
        and link.source != identifier
        and link.source not in project.other_items
        and project.items[link.source].is_live
        and project.items[link.source].type != "problem_report"
    ]


def _repoint(edit: YamlEdit, keys: KeyPath, old_id: str, new_id: str | None) -> None:
    """With no `new_id`, the link is dropped."""
    # A list of one may be written as its item.
    keys = tuple(
        key
        for n, key in enumerate(keys)
        if isinstance(key, str) or isinstance(edit.get(keys[:n]), list)
    )
    value = edit.get(keys)
    if not isinstance(value, list):
        if new_id:
            edit.set(keys, new_id)
        else:
            edit.remove(keys)
        return
    named = [str(item).strip() for item in value]
    keep = named.index(old_id) if new_id and new_id not in named else None
    for index in reversed(range(len(named))):
        if index == keep:
            edit.set((*keys, index), new_id)
        elif named[index] == old_id:
            edit.remove((*keys, index))


def _refuse_cycle(project: Project, links: list[Link], old_id: str, new_id: str) -> None:
    """Each new link ends at the replacement, so a cycle needs a way from there to a source."""
    sources = {link.source for link in links if link.kind in project.trace.upward}
    if way := project.trace.way_up(new_id, sources, [(source, old_id) for source in sources]):
        raise ProofError(f"relinking would make a cycle: {' → '.join([*way, new_id])}")
