"""Notices that several commands give."""

from proofaudit.cli.common import console
from proofaudit.project.project import Project
from proofaudit.reports.verdict import counted


def mention_faults(project: Project) -> None:
    """For a view of the project, which shows only what could be read."""
    if project.faults:
        faults = counted(len(project.faults), "fault")
        console.notice(f"this may be incomplete: the project has {faults}; run `proof validate`")
