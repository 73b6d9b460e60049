"""What lies downstream of a change, as text and JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from proofaudit.graph.elements import Step
from proofaudit.model.code import CodeLink, Role
from proofaudit.model.spelling import listing, shorten
from proofaudit.project.changes.impact import (
    Downstream,
    downstream,
    links_of,
)
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import plain_line

_GROUPS = {Role.IMPLEMENTS: "code", Role.VERIFIES: "tests", Role.DOCUMENTS: "documents"}
_LABELS = {Role.IMPLEMENTS: "code", Role.VERIFIES: "test", Role.DOCUMENTS: "document"}
_SHORT_LIST = 5
# Deeper levels are numbered, or a long chain would print a square of spaces.
_MAX_INDENT = 12


def groups(found: Downstream) -> dict[str, list[str]]:
    """The names in each group that has any."""
    named = {
        name: [x.target for x in found.links if x.role is role] for role, name in _GROUPS.items()
    }
    return {k: v for k, v in {"requirements": list(found.requirements), **named}.items() if v}


def downstream_lines(found: Downstream, verbose: bool) -> Iterator[str]:
    for name, members in groups(found).items():
        yield f"{name}: {listing(members, len(members) if verbose else _SHORT_LIST)}"
    if not found.is_complete:
        yield "and what lies below those, listed under other suspects"


def downstream_json(found: Downstream) -> dict[str, Any]:
    return {"requirements": list(found.requirements), **_links_json(found.links)}


def impact_json(project: Project, target: str, starts: Sequence[str]) -> dict[str, Any]:
    nodes = [
        {
            "id": step.id,
            "via": step.via,
            "depth": step.depth,
            "repeat": step.is_repeat,
            **_links_json(() if step.is_repeat else links_of(project, [step.id])),
        }
        for step in project.trace.tree_below(starts)
    ]
    return {
        "schema_version": 1,
        "target": target,
        "requirements": list(starts),
        "upstream": project.trace.ancestors(starts),
        "downstream": downstream_json(downstream(project, starts)),
        "tree": nodes,
    }


def impact_text(project: Project, starts: Sequence[str], verbose: bool) -> str:
    rows: list[tuple[int, str]] = []
    for step in project.trace.tree_below(starts):
        rows.append((step.depth, _title(project, step)))
        links = [] if step.is_repeat else links_of(project, [step.id])
        rows += ((step.depth + 1, leaf) for leaf in _leaves(links, verbose))
    found = groups(downstream(project, starts))
    counts = ", ".join(f"{name} {len(members)}" for name, members in found.items())
    lines = [*_drawn(rows), "", f"Downstream: {counts or 'nothing'}"]
    if above := project.trace.ancestors(starts):
        lines.append(f"Upstream: {listing(above, 20)}")
    return "\n".join(map(plain_line, lines))


def _leaves(links: Sequence[CodeLink], verbose: bool) -> Iterator[str]:
    for role, label in _LABELS.items():
        targets = [link.target for link in links if link.role is role]
        shown = targets if verbose or len(targets) <= _SHORT_LIST + 1 else targets[:_SHORT_LIST]
        yield from (f"{label} {target}" for target in shown)
        if len(shown) < len(targets):
            yield f"{len(targets) - len(shown)} more {label} links; --verbose shows all"


def _title(project: Project, step: Step) -> str:
    if step.is_repeat:
        return f"{step.id} (shown elsewhere)"
    requirement = project.items[step.id]
    status = "" if requirement.is_live else f" ({requirement.status})"
    return f"{step.id}{status}  {shorten(requirement.description, 70)}".rstrip()


def _drawn(rows: Sequence[tuple[int, str]]) -> list[str]:
    """Drawn from the last row up, where it is known which branches go on."""
    lines = []
    goes_on: list[bool] = []
    for depth, text in reversed(rows):
        level = min(depth, _MAX_INDENT)
        goes_on = (goes_on + [False] * level)[:level]
        trunk = "".join("│  " if more else "   " for more in goes_on[:-1])
        branch = "" if not level else "├─ " if goes_on[-1] else "└─ "
        lines.append(f"{trunk}{branch}{f'[{depth}] ' if depth > level else ''}{text}")
        goes_on[-1:] = [True] * bool(level)
    return lines[::-1]


def _links_json(links: Iterable[CodeLink]) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {name: [] for name in _GROUPS.values()}
    for link in links:
        place = {"path": link.path, "line": link.line, "symbol": link.symbol}
        found[_GROUPS[link.role]].append(place)
    return found
