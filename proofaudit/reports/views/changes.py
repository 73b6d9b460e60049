"""`proof diff`, as text, Markdown and JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from proofaudit.model.reviews.difference import field_diff
from proofaudit.model.reviews.review import How
from proofaudit.model.spelling import counted, listing, one_line, shorten
from proofaudit.project.changes.diff import Changes, Kind, RequirementChange
from proofaudit.reports.escaping import markdown_text as markdown
from proofaudit.reports.escaping.plain_text import plain_line, styled
from proofaudit.reports.views.impact import downstream_json, downstream_lines, groups
from proofaudit.reports.views.suspects import diff_lines

_MARKS = {How.ADDED: "+", How.REMOVED: "-", How.CHANGED: "~"}
_SHORT_LIST = 30


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    commit: str | None
    """None for the working tree."""


def changes_text(changes: Changes, old: Side, new: Side, *, verbose: bool, color: bool) -> str:
    lines = [plain_line(f"From {old.name} to {new.name}: {_totals(changes)}")]
    for kind, members in _by_kind(changes):
        lines += ["", styled(kind.title(), "bold", color)]
        for change in members:
            lines.append(plain_line(f"  {change.requirement.id}  {_note(change)}").rstrip())
            lines += diff_lines(field_diff(change.fields), "    ", color)
    if changes.links:
        links = (
            f"{_MARKS[x.how]} {x.source} {x.kind} {x.target}"
            + " (code changed)" * (x.how is How.CHANGED)
            for x in changes.links
        )
        lines += ["", styled("Links", "bold", color), *diff_lines(links, "  ", color)]
    if impact := [plain_line(f"  {x}") for x in downstream_lines(changes.impact, verbose)]:
        lines += ["", styled("Impact", "bold", color), *impact]
    if changes.unreadable:
        lines += ["", styled("Unreadable, so not compared", "bold", color)]
        lines += (plain_line(f"  {path}") for path in changes.unreadable)
    return "\n".join(lines)


def changes_markdown(changes: Changes, old: Side, new: Side, *, verbose: bool) -> str:
    code, prose = markdown.code, markdown.prose
    end = code(new.name) if new.commit else new.name
    blocks = [f"## Requirements from {code(old.name)} to {end}", _totals(changes)]
    for kind, members in _by_kind(changes):
        blocks.append(f"### {kind.title()}")
        for change in members:
            blocks.append(f"{code(change.requirement.id)} {prose(_note(change))}".rstrip())
            if diff := field_diff(change.fields):
                blocks.append(markdown.fence("\n".join(diff), "diff"))
    if changes.links:
        rows = [
            ("code changed" if x.how is How.CHANGED else x.how, source, x.kind, target)
            for x in changes.links
            for source, target in [(code(x.source, in_cell=True), code(x.target, in_cell=True))]
        ]
        blocks += ["### Links", markdown.table(("Change", "Requirement", "Link", "Target"), rows)]
    if impact := groups(changes.impact):
        items = []
        for name, names in impact.items():
            most = len(names) if verbose else _SHORT_LIST
            items.append(f"- {name.title()}: {listing(map(code, names), most)}")
        blocks += ["### Impact", "\n".join(items)]
    if changes.unreadable:
        paths = "\n".join(f"- {code(path)}" for path in changes.unreadable)
        blocks += ["### Unreadable, so not compared", paths]
    return "\n\n".join(blocks)


def changes_json(changes: Changes, old: Side, new: Side) -> dict[str, Any]:
    requirements = [
        {
            "id": change.requirement.id,
            "change": change.kind,
            "status": change.requirement.status,
            "description": change.requirement.description,
            "path": change.requirement.path,
            "old_path": change.old_path,
            "replacement": change.requirement.replacement,
            "fields": [{"field": x.field, "old": x.old, "new": x.new} for x in change.fields],
        }
        for change in changes.requirements
    ]
    return {
        "schema_version": 1,
        "old": {"name": old.name, "commit": old.commit},
        "new": {"name": new.name, "commit": new.commit},
        "requirements": requirements,
        "links": [
            {"change": x.how, "source": x.source, "kind": x.kind, "target": x.target}
            for x in changes.links
        ],
        "impact": downstream_json(changes.impact),
        "unreadable": list(changes.unreadable),
    }


def _by_kind(changes: Changes) -> Iterator[tuple[Kind, list[RequirementChange]]]:
    for kind in Kind:
        if members := [change for change in changes.requirements if change.kind is kind]:
            yield kind, members


def _totals(changes: Changes) -> str:
    parts = [f"{len(members)} {kind}" for kind, members in _by_kind(changes)]
    links = Counter(link.how for link in changes.links)
    parts += [f"{counted(links[x], 'link')} {x}" for x in (How.ADDED, How.REMOVED) if links[x]]
    parts += [f"{counted(links[How.CHANGED], 'link')} to changed code"] * bool(links[How.CHANGED])
    parts += [f"{counted(len(changes.unreadable), 'file')} unreadable"] * bool(changes.unreadable)
    return f"{', '.join(parts) or 'no changes'}."


def _note(change: RequirementChange) -> str:
    requirement = change.requirement
    if change.kind is Kind.ADDED:
        return one_line(requirement.description)
    if change.old_path:
        return f"{change.old_path} → {requirement.path}"
    return shorten(requirement.description, 70)
