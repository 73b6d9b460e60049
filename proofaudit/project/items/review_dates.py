"""The days on which items are due to be looked at again."""

from datetime import date

from proofaudit.project.project import Project, fact
from proofaudit.project.waivers import today


@fact
def review_dates(project: Project) -> dict[str, date | None]:
    """Of each live item that has one. None stands for text that is no day."""
    dates: dict[str, date | None] = {}
    for item in project.own_items.values():
        if item.is_live and item.data.get("review_date"):
            try:
                dates[item.id] = date.fromisoformat(item.text("review_date").strip()[:10])
            except ValueError:
                dates[item.id] = None
    return dates


def overdue(project: Project) -> list[str]:
    return [name for name, due in review_dates(project).items() if due and due < today()]
