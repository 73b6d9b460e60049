"""Notices that several commands give."""

from proofaudit.cli.common import console
from proofaudit.model.finding import Severity
from proofaudit.project.project import Project
from proofaudit.reports.verdict import counted


def mention_faults(project: Project) -> None:
    """For a view of the project, which shows only what could be read."""
    if count := sum(fault.severity is not Severity.INFO for fault in project.faults):
        faults = counted(count, "fault")
        console.notice(f"this may be incomplete: the project has {faults}; run `proof validate`")
