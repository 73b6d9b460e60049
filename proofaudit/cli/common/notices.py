"""Notices that several commands give."""

from proofaudit.cli.common import console
from proofaudit.model.finding import Severity
from proofaudit.model.spelling import listing
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import repositories
from proofaudit.reports.verdict import counted


def mention_faults(project: Project) -> None:
    """For a view of the project, which shows only what could be read."""
    if count := sum(fault.severity is not Severity.INFO for fault in project.faults):
        faults = counted(count, "fault")
        console.notice(f"this may be incomplete: the project has {faults}; run `proof validate`")
    mention_repositories(project)


def mention_repositories(project: Project) -> None:
    for gone in repositories(project).missing.values():
        console.notice(f"this may be incomplete: {gone}. {gone.absence.fix}")


def mention_references(project: Project, identifier: str) -> bool:
    """For a command that closes or renames an item. False if no other repository can name it."""
    from proofaudit.edits.relink import references_elsewhere

    if not project.surroundings:
        return False
    mention_repositories(project)
    if places := references_elsewhere(project, identifier):
        named = listing(map(str, places))
        console.notice(f"other repositories point at {identifier}; change that there: {named}")
    return bool(places or repositories(project).missing)
