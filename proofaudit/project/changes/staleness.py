"""Whether a contract's code and operations still mean what was reviewed."""

import functools
import hashlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from proofaudit.model.code import Role
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.fingerprint import digest_of
from proofaudit.model.reviews.review import FileReview, Review, ReviewedInterface, Target, moment_of
from proofaudit.project.changes.api_bases import comparer, held_offers
from proofaudit.project.changes.artifacts import contract_artifacts
from proofaudit.project.changes.reviews import file_reviews, reviews
from proofaudit.project.changes.suspects import code_changes_since_review, code_of
from proofaudit.project.compatibility.excerpt import excerpt
from proofaudit.project.compatibility.offers import covered, offers
from proofaudit.project.compatibility.policy import terms_of
from proofaudit.project.contracts.apis import provided_files
from proofaudit.project.contracts.components import is_contract, live_contracts
from proofaudit.project.contracts.watched import Watch, watch
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.readers.io.text import is_inside, read_bytes


class Freshness(StrEnum):
    """From worst to best."""

    CHANGED = "changed"
    NEVER_REVIEWED = "never_reviewed"
    CURRENT = "current"
    UNEXAMINED = "unexamined"
    """The contract has no files."""


@dataclass(frozen=True, slots=True)
class Artifact:
    path: str
    sha256: str | None
    """None if the file is gone or cannot be read."""
    review: FileReview | None
    changes: tuple[str, ...] | None = None
    """What changed in the meaning that was reviewed. None if only its bytes can be compared."""
    meaning: str = ""
    """With `changes`: a digest that a further change of meaning alters."""

    @property
    def freshness(self) -> Freshness:
        if self.changes == ():
            return Freshness.CURRENT
        if self.review is None:
            return Freshness.NEVER_REVIEWED
        is_same = not self.changes and self.sha256 == self.review.sha256
        return Freshness.CURRENT if is_same else Freshness.CHANGED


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
    artifacts = {c.id: tuple(_artifacts(project, c)) for c in live_contracts(project)}
    return Staleness(artifacts, file_reviews(project).faults)


def interface_of(project: Project, contract: Requirement) -> ReviewedInterface | None:
    """What a review made now would hold. What cannot be read stays as it was last reviewed."""
    if not is_contract(contract):
        return None
    apis = {name: excerpt(x) for name, x in covered(project, contract, offers(project)).items()}
    if (last := reviews(project).review_of(contract.id)) and last.interface:
        broken = (
            x for x in last.interface.apis if x in offers(project) and offers(project)[x].faults
        )
        apis |= {name: last.interface.apis[name] for name in broken}
    return ReviewedInterface(terms_of(contract), apis)


# Implements: SW-REQ-683
def api_drift(
    project: Project, contract: Requirement, reviewed: ReviewedInterface
) -> dict[str, list[str]]:
    """By file, how the contract's operations differ from those that were reviewed."""
    drift: dict[str, list[str]] = {}
    then, now = held_offers(project, reviewed), covered(project, contract, offers(project))
    for name in sorted({*then, *now}):
        compare = comparer(project, name)
        old = list(then[name].offered.values()) if name in then else []
        changes = [((compare.heir(x) or x).operation, c) for x in old for c in compare.changes(x)]
        for operation, change in (*changes, *compare.additions(old, now.get(name, ()))):
            drift.setdefault(operation.path, []).append(f"{operation}: {change}")
    return drift


def _artifacts(project: Project, contract: Requirement) -> Iterator[Artifact]:
    last, own = file_reviews(project).last(contract.id), reviews(project).review_of(contract.id)
    paths = set(contract_artifacts(project, contract))
    # Deleting a file takes its marker along, and is a change all the same.
    times = [review.at for review in last.values()] + ([own.decision.at] if own else [])
    end = max(map(moment_of, times), default=None)
    newest = (review.path for review in last.values() if moment_of(review.at) == end)
    gone = {path for path in newest if not os.path.lexists(project.root / path)}
    meant = _changes_of_meaning(project, contract, own, paths | gone) if own else {}
    for path in sorted(paths | gone | {x for x in meant if meant[x] and x in last}):
        review, changes = last.get(path), meant.get(path)
        if own and review and review.is_later_than(own.decision.at):
            changes = None
        if path not in gone or changes != ():
            code = code_of(project, contract.id).items() if changes else ()
            own_code = sorted(digest for target, digest in code if target.path == path)
            meaning = digest_of([changes, own_code]) if changes else ""
            yield Artifact(path, sha256_of(project, path), review, changes, meaning)


def _changes_of_meaning(
    project: Project, contract: Requirement, review: Review, paths: set[str]
) -> dict[str, tuple[str, ...]]:
    """By file, for each of which the review holds more than a hash."""
    if review.interface is None or watch(project) is Watch.FILE:
        return {}
    then, now = (
        {target: digest for target, digest in code.items() if target.role == Role.IMPLEMENTS}
        for code in (review.subject.code, code_of(project, contract.id))
    )
    found = api_drift(project, contract, review.interface)
    held = {x.path for api in review.interface.apis.values() for x in api.operations}
    if held:
        named = covered(project, contract, offers(project)).values()
        held |= {x.operation.path for operations in named for x in operations}
    for cause in code_changes_since_review(project, then, now):
        assert isinstance(cause.about, Target)
        # A marker in an API file stands for the operation, and not for all of the file.
        if not (cause.about.path in held and cause.about.path in provided_files(project)):
            found.setdefault(cause.about.path, []).append(str(cause))
    known = held | {target.path for target in (*then, *now)}
    return {path: tuple(found.get(path, ())) for path in (paths & known) | found.keys()}


class StaleContract(Struct, frozen=True):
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
            is_same = is_same and not any(artifact.changes for artifact in artifacts)
            stale.append(StaleContract(identifier, tuple(changed), is_same))
    return stale


def _with_each_line_end(project: Project, path: str) -> set[str]:
    """The hashes that the file would have with LF throughout, and with CRLF."""
    if (content := _content(project, path)) is None:
        return set()
    unix = content.replace(b"\r\n", b"\n")
    return {hashlib.sha256(form).hexdigest() for form in (unix, unix.replace(b"\n", b"\r\n"))}


def sha256_of(project: Project, path: str) -> str | None:
    known = _hashes(project)
    if path not in known:
        content = _content(project, path)
        known[path] = None if content is None else hashlib.sha256(content).hexdigest()
    return known[path]


@fact
def _hashes(project: Project) -> dict[str, str | None]:
    return {}


def _content(project: Project, path: str) -> bytes | None:
    holder, own = project.holder_of(path)
    try:
        if is_inside(holder.root, own):
            return read_bytes(holder.root, own, MAX_TEXT_BYTES)
    except InputError:
        pass
    return None
