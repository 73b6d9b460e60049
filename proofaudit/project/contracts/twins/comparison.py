"""Sets requirements side by side, for a reviewer who must choose one."""

from collections.abc import Sequence
from itertools import permutations

from proofaudit.model.finding import Remedy, Table
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text, authored_fields
from proofaudit.model.spelling import listing
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project

_MOST_WEIGHED = 8


def side_by_side(project: Project, members: Sequence[Requirement]) -> Table:
    """How much is authored in each, what cites each, and the fields in which they differ."""
    authored = list(map(_authored, members))
    rows = [
        ("status", *(member.status for member in members)),
        ("authored", *map(_amount, authored)),
        ("cited by", *(listing(_citers(project, member.id)) or "nothing" for member in members)),
    ]
    for name in dict.fromkeys(name for fields in authored for name in fields):
        values = [fields.get(name, "") for fields in authored]
        if len(set(values)) > 1:
            rows.append((name, *values))
    return Table(("", *(member.id for member in members)), tuple(rows))


def how_to_choose(project: Project, members: Sequence[Requirement]) -> str:
    """A finding's fix. It weighs each twin, and recommends none."""
    weights = [
        f"{x.id} is cited {_times(len(_citers(project, x.id)))} and has {_amount(_authored(x))}"
        for x in members[:_MOST_WEIGHED]
    ]
    rest = [f"{len(members) - len(weights)} more are not shown"] * (len(members) > len(weights))
    how = "--relink` in its repository" if any(x.repository for x in members) else "--merge`"
    return (
        "Choose the one to keep, then for each other run "
        f"`proof req supersede DUP --replacement KEEP {how}. "
        f"{'; '.join(weights + rest)}."
    )


def choice_between(members: Sequence[Requirement]) -> Remedy | None:
    """Both ways to merge a pair. A larger group takes several commands."""
    if len(members) != 2 or any(member.is_foreign for member in members):
        return None
    if any(member.repository for member in members):
        old, kept = sorted(members, key=lambda member: bool(member.repository))
        action = f"Keep {kept.id} and close {old.id}, or do the reverse in {kept.repository}."
        choice = (old.id, "--replacement", kept.id, "--relink")
        command = ("proof", "req", "supersede")
        return None if old.repository else Remedy(action, command, choices=(choice,))
    endings = ((old.id, "--replacement", kept.id, "--merge") for kept, old in permutations(members))
    action = f"Keep {members[0].id} or {members[1].id}, and merge the other into it."
    return Remedy(action, ("proof", "req", "supersede"), choices=tuple(endings))


def _times(count: int) -> str:
    return {0: "nowhere", 1: "once"}.get(count, f"{count} times")


def _authored(member: Requirement) -> dict[str, str]:
    return {name: as_text(value) for name, value in authored_fields(member.data).items()}


def _amount(fields: dict[str, str]) -> str:
    return f"{len(fields)} fields, {sum(len(text.split()) for text in fields.values())} words"


def _citers(project: Project, identifier: str) -> list[str]:
    sources = dict.fromkeys(link.source for link in project.links_to(identifier))
    return [*sources, *(str(link.location) for link in code_links(project).of(identifier))]
