"""Requirements as the page holds them: what their files say, and their reviews."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text, authored_fields
from proofaudit.model.reviews.review import Decision
from proofaudit.model.spelling import listing
from proofaudit.project.changes.approvals import approvers
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.suspects import standing
from proofaudit.project.project import Project
from proofaudit.project.verifications import verifications

_SHOWN_ELSEWHERE = frozenset(
    {
        "title",
        "description",
        "rationale",
        "component",
        "parent",
        "traces.satisfies",
        "stakeholder.acceptance_criteria",
    }
)


def rows(project: Project) -> list[dict[str, Any]]:
    """By level as proof.yaml lists them, which is how they read from the top down."""
    levels = {spec: index for index, spec in enumerate(project.config.specs)}
    ordered = sorted(project.items.values(), key=lambda r: levels.get(r.spec, len(levels)))
    return [_row(project, requirement) for requirement in ordered]


def _row(project: Project, requirement: Requirement) -> dict[str, Any]:
    """Empty values are left out; data.js puts them back."""
    fields = authored_fields(requirement.data)
    values = {
        "id": requirement.id,
        "path": requirement.path,
        "level": requirement.spec.type,
        "type": requirement.type,
        "repository": requirement.repository,
        "isRecord": requirement.id not in project.requirements,
        "crossLinks": [x[:3] for x in project.trace.cross_links(requirement.id)],
        "status": requirement.status,
        "closed": not requirement.is_live,
        "title": requirement.text("title").strip(),
        "text": requirement.description.strip(),
        "rationale": requirement.text("rationale").strip(),
        "component": requirement.text("component").strip(),
        "parents": project.trace.parents(requirement.id, missing=True),
        "children": project.children(requirement.id),
        "replacement": requirement.replacement,
        "criteria": list(_criteria(requirement)),
        "fields": [(k, as_text(v)) for k, v in fields.items() if k not in _SHOWN_ELSEWHERE],
        "history": list(_history(requirement)),
    }
    return {key: value for key, value in values.items() if value}


def _criteria(requirement: Requirement) -> Iterator[tuple[str, ...]]:
    for entry in _entries(requirement.get("stakeholder", "acceptance_criteria"), "text"):
        yield tuple(as_text(entry.get(key)) for key in ("id", "text", "derived_reqs"))


def _history(requirement: Requirement) -> Iterator[tuple[str, str, str, str]]:
    """When, what, by whom and why."""
    text = requirement.text
    for verb, what in (("created", "created"), ("last_modified", "last modified")):
        if at := text("history", f"{verb}_at"):
            yield at, what, text("history", f"{verb}_by"), ""
    for entry in _entries(requirement.get("lifecycle", "change_history"), "reason"):
        at, before, after, by, why = (
            as_text(entry.get(key)) for key in ("date", "from", "to", "changed_by", "reason")
        )
        yield at, f"{before} → {after}" if before and before != after else after, by, why
    at, status, by, why = (
        text("verification", "review", key)
        for key in ("reviewed_at", "status", "reviewer", "comment")
    )
    if at:
        yield at, f"review: {status}", by, why


def _entries(value: Any, key: str) -> list[dict[str, Any]]:
    """A list of maps. Anything else that was typed there is shown under `key`."""
    items = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {key: item} for item in items if item]


def review_records(project: Project) -> dict[str, Any]:
    """By id: whether its review still holds, why not, and the decisions on record."""
    found = standing(project)
    rows: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for identifier in found.current:
        rows[identifier]["state"] = "current"
    for suspect in found.suspects:
        rows[suspect.id] |= {"state": "suspect", "causes": listing(map(str, suspect.causes))}
    for identifier in project.requirements:
        if events := [(x.at, what, x.by, x.reason) for what, x in _decisions(project, identifier)]:
            rows[identifier]["events"] = events
    return rows


def _decisions(project: Project, identifier: str) -> Iterator[tuple[str, Decision]]:
    if review := reviews(project).review_of(identifier):
        yield "reviewed", review.decision
    for person in approvers(project, identifier):
        role = f" as {person.role}" if person.role else ""
        yield f"approved{role}{'' if person.is_current else ' (stale)'}", person.approval.decision
    for entry in verifications(project).get(identifier, ()):
        if entry.record:
            yield f"{entry.method} {entry.state}", entry.record.decision
