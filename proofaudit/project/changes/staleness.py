"""Whether a contract's files are still the ones that were reviewed."""

import functools
import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from proofaudit.model.errors import InputError
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.artifacts import contract_artifacts
from proofaudit.project.contracts.components import live_contracts
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.readers.io.text import is_inside, read_bytes
from proofaudit.readers.stored.impact_reviews import (
    impact_review_paths,
    impact_reviews_in,
    read_impact_reviews,
)


class Freshness(StrEnum):
    """From worst to best."""

    CHANGED = "changed"
    NEVER_REVIEWED = "never_reviewed"
    CURRENT = "current"
    UNEXAMINED = "unexamined"
    """The contract has no files."""


@dataclass(frozen=True, slots=True)
class FileReview:
    requirement: str
    path: str
    sha256: str
    by: str
    at: str


@dataclass(frozen=True, slots=True)
class Artifact:
    path: str
    sha256: str | None
    """None if the file is gone or cannot be read."""
    review: FileReview | None

    @property
    def freshness(self) -> Freshness:
        if self.review is None:
            return Freshness.NEVER_REVIEWED
        return Freshness.CURRENT if self.sha256 == self.review.sha256 else Freshness.CHANGED


@dataclass(frozen=True, slots=True)
class Staleness:
    artifacts: Mapping[str, tuple[Artifact, ...]]
    """By id, for each live contract."""
    faults: tuple[InputError, ...]
    """Files of reviews that could not be read."""

    def of(self, identifier: str) -> Freshness:
        found = {artifact.freshness for artifact in self.artifacts.get(identifier, ())}
        return next((state for state in Freshness if state in found), Freshness.UNEXAMINED)


# Implements: SW-REQ-205
@fact
def staleness(project: Project) -> Staleness:
    contracts = live_contracts(project)
    faults: list[InputError] = []
    by_contract: defaultdict[str, list[FileReview]] = defaultdict(list)
    for review in _reviews(project, faults) if contracts else ():
        by_contract[review.requirement].append(review)
    hashes: dict[str, str | None] = {}
    artifacts = {}
    for contract in contracts:
        history = sorted(by_contract[contract.id], key=lambda review: _time(review.at))
        last = {review.path: review for review in history}
        paths = set(contract_artifacts(project, contract))
        # Deleting a file takes its marker along, and is a change all the same.
        own = reviews(project).review_of(contract.id)
        times = [review.at for review in history] + ([own.decision.at] if own else [])
        end = max(map(_time, times), default=None)
        newest = (review.path for review in history if _time(review.at) == end)
        paths.update(path for path in newest if not os.path.lexists(project.root / path))
        hashes |= {path: _sha256(project, path) for path in paths if path not in hashes}
        artifacts[contract.id] = tuple(Artifact(p, hashes[p], last.get(p)) for p in sorted(paths))
    return Staleness(artifacts, tuple(faults))


@dataclass(frozen=True, slots=True)
class StaleContract:
    id: str
    paths: tuple[str, ...]
    """Its files that changed since their review."""
    line_ends_only: bool


def stale_contracts(project: Project) -> list[StaleContract]:
    forms = functools.cache(functools.partial(_with_each_line_end, project))
    stale = []
    for identifier, artifacts in staleness(project).artifacts.items():
        changed = {
            x.path: x.review.sha256
            for x in artifacts
            if x.review and x.freshness is Freshness.CHANGED
        }
        if changed:
            is_same = all(sha256 in forms(path) for path, sha256 in changed.items())
            stale.append(StaleContract(identifier, tuple(changed), is_same))
    return stale


def _with_each_line_end(project: Project, path: str) -> set[str]:
    """The hashes that the file would have with LF throughout, and with CRLF."""
    if (content := _content(project, path)) is None:
        return set()
    unix = content.replace(b"\r\n", b"\n")
    return {hashlib.sha256(form).hexdigest() for form in (unix, unix.replace(b"\n", b"\r\n"))}


def _reviews(project: Project, faults: list[InputError]) -> Iterator[FileReview]:
    """Of two with the same time, the later one here wins."""
    paths = impact_review_paths(project.root)
    for path, read in read_sources(project, read_impact_reviews, paths, "Reading reviews"):
        if isinstance(read, InputError) or "fault" in read:
            faults.append(
                read if isinstance(read, InputError) else InputError(path, *read["fault"])
            )
        else:
            yield from (FileReview(*row) for row in read["reviews"])
    for contract in live_contracts(project):
        for named, *row in impact_reviews_in(contract.get("verification", "impact_reviews")):
            yield FileReview(named or contract.id, *row)
        if bad := reviews(project).fault_of(contract.id):
            faults.append(InputError(bad.path, bad.line, bad.cause))
        elif own := reviews(project).review_of(contract.id):
            for path, digest in own.files.items():
                sha256 = digest.removeprefix("sha256:")
                yield FileReview(contract.id, path, sha256, own.decision.by, own.decision.at)


def _time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = datetime.min
    # To the second, which is all that some records have.
    return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0)


def _sha256(project: Project, path: str) -> str | None:
    content = _content(project, path)
    return None if content is None else hashlib.sha256(content).hexdigest()


def _content(project: Project, path: str) -> bytes | None:
    try:
        if is_inside(project.root, path):
            return read_bytes(project.root, path, MAX_TEXT_BYTES)
    except InputError:
        pass
    return None
