"""What a dossier is made of: a commit, its audit, and what was given beside them."""

import hashlib
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from proofaudit.model.result import AuditResult
from proofaudit.model.reviews.signoff import VerificationRecord
from proofaudit.project.changes.api_changes import ApiChanges
from proofaudit.project.changes.approvals import approval_records
from proofaudit.project.changes.diff import Changes
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import others
from proofaudit.project.results.report_files import read_reports
from proofaudit.project.verifications import verification_records, verifications
from proofaudit.project.waivers import waivers
from proofaudit.readers.git.uncommitted import uncommitted_paths


class Provenance(NamedTuple):
    commit: str | None
    moment: datetime
    """When the commit was made. It is now if there is none, or if the files differ from it."""
    uncommitted: list[str]


class EarlierRelease(NamedTuple):
    revision: str
    commit: str
    changes: Changes
    apis: ApiChanges
    verdicts: Mapping[tuple[str, str], VerificationRecord]
    """As they were then, by requirement and method."""


@dataclass(frozen=True, slots=True)
class Edition:
    project: Project
    result: AuditResult
    provenance: Provenance
    limits: Mapping[str, str]
    """What each check does not check, from its help page."""
    since: EarlierRelease | None = None
    validation: Mapping[str, Any] | None = None
    """As `proof qualify` reports it."""
    fonts: Sequence[tuple[str, str]] = ()
    """The name and SHA-256 of each that was named."""


def provenance_of(project: Project, outputs: Collection[str]) -> Provenance:
    """Test reports and `outputs` are made from a commit, so they need not be in it."""
    git, now = project.git, datetime.now(UTC).replace(microsecond=0)
    if not git or not (commit := git.head()):
        return Provenance(None, now, [])
    changed, untracked = uncommitted_paths(git, project.checkout, _sources(project))
    paths = sorted({*changed, *(untracked - set(read_reports(project).readings))} - set(outputs))
    made = int(git.run("log", "-1", "--format=%ct", commit))
    return Provenance(commit, now if paths else datetime.fromtimestamp(made, UTC), paths)


def _sources(project: Project) -> set[str]:
    """Files that are read whatever git lists. An export of another tool is built, not kept."""
    items = (item.path for item in project.own_items.values() if not item.spec.sources)
    signed: tuple[Iterable[str], ...] = (
        *approval_records(project).found.values(),
        *verification_records(project).found.values(),
    )
    places = (waiver.location.path for waiver in waivers(project))
    verdicts = (x.record for own in verifications(project).values() for x in own if x.record)
    evidence = (x for record in verdicts for x in record.evidence if (project.root / x).is_file())
    records = (path for own in signed for path in own)
    return {project.config.path, *items, *places, *records, *evidence}


def configuration_of(project: Project) -> tuple[str, str]:
    """Its text and the SHA-256 of that, whatever line ends the checkout gave it."""
    text = project.read_text(project.config.path).replace("\r\n", "\n")
    return text, hashlib.sha256(text.encode(errors="replace")).hexdigest()


def repositories_of(project: Project) -> dict[str, Provenance]:
    """The findings rest on the other repositories too, so a dossier says which state of each."""
    return {other.name: provenance_of(other.project, ()) for other in others(project)}


def test_reports_of(project: Project) -> list[tuple[str, str]]:
    """The name and SHA-256 of each. The folder of one outside the project is left out."""
    return [
        (
            os.path.basename(path) if os.path.isabs(path) else path,
            hashlib.sha256((project.root / path).read_bytes()).hexdigest(),
        )
        for path in read_reports(project).readings
    ]
