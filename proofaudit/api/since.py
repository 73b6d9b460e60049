"""For the checks that compare a project with its base revision, under `--since`."""

from msgspec import Struct

from proofaudit.model.result import CheckResult, Loosening
from proofaudit.project.changes.losses import LostRecord, closed_without_record, lost_records
from proofaudit.project.project import Project

__all__ = [
    "BaseRevision",
    "Loosening",
    "LostRecord",
    "closed_without_record",
    "lost_records",
]


class BaseRevision(Struct, frozen=True):
    project: Project
    results: tuple[tuple[CheckResult, CheckResult], ...]
    """What each check that is selected and enabled said at the base, and says now."""
    loosened: tuple[Loosening, ...]
