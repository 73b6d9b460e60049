"""Who approved each requirement, and whether its links were reviewed."""

from collections.abc import Iterator, Sequence
from typing import Any

from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import listing
from proofaudit.project.changes.approval_policy import lacking_approvals
from proofaudit.project.changes.approvals import approval_faults, approvers
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.changes.suspects import standing
from proofaudit.project.project import Project
from proofaudit.reports.dossier.chapters.specification import live_items
from proofaudit.reports.dossier.document import (
    Run,
    Section,
    Text,
    Words,
    chapter,
    item_link,
    joined,
    lead,
    part,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import message, phrase
from proofaudit.reports.views.signoffs import ONLY_A_CLAIM, approvals_json

_MEANINGS = (
    "An approval is current while the requirement is the text that was approved, and stale after "
    "an edit. One that was typed, or made by another tool, is not checkable."
)


def approvals(edition: Edition) -> Section:
    project = edition.project
    items = [item for item in live_items(project) if item.is_normative]
    made = approvals_json(project, [item.id for item in items])
    rows = (
        (item_link(x.id), x.status or "none", joined(_lines(project, x, made[x.id])) or "none")
        for x in items
    )
    reviewed = list(_reviews(project))
    columns = {"Requirement": 22, "Review": 28, "By, and why": 50}
    return chapter(
        "Approvals",
        part(
            "Approvals of requirements",
            lead(f"{_MEANINGS} {ONLY_A_CLAIM}"),
            table({"Requirement": 22, "Status": 13, "Approvals": 65}, rows),
        ),
        part(
            "Reviews of links",
            *([table(columns, reviewed)] if reviewed else []),
            said(f"Live requirements with no review: {len(standing(project).unreviewed):,}."),
        ),
    )


def _lines(project: Project, item: Requirement, made: Sequence[dict[str, Any]]) -> Iterator[Text]:
    for x in made:
        word = state("current" if x["current"] else "stale")
        signed = Run(f" ({x['signature'] or 'not committed'})", "quiet")
        yield runs(word, _who(x["by"], x["role"], x["at"]), phrase(x["reason"]), signed)
    for _ in approval_faults(project, item.id):
        yield runs(Run("A record cannot be read.", "bad"))
    if not made and item.status == "approved":
        status, by, role, at, why = (
            item.text("verification", "review", key)
            for key in ("status", "reviewer", "role", "reviewed_at", "comment")
        )
        claim = runs(_who(by, role, at), phrase(why)) if by and status == "approved" else ""
        yield runs(state("not checkable"), claim)
    if lacking := lacking_approvals(project, item, approvers(project, item.id)):
        yield runs(Run("It still needs ", "bad"), message(f"{' and '.join(lacking)}."))


def _who(name: str, role: str, at: str) -> str:
    return f"  {name}{f' as {role}' if role else ''}{f', {at[:10]}' if at else ''}: "


def _reviews(project: Project) -> Iterator[list[Words]]:
    suspects = {suspect.id: suspect for suspect in standing(project).suspects}
    for item in live_items(project):
        review, suspect = reviews(project).review_of(item.id), suspects.get(item.id)
        if review or suspect:
            causes = listing(map(str, suspect.causes)) if suspect else ""
            made = review.decision if review else None
            yield [
                item_link(item.id),
                joined([state("suspect" if suspect else "current"), causes]),
                runs(_who(made.by, "", made.at).lstrip(), phrase(made.reason)) if made else "",
            ]
