"""The project's review records."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct

from proofaudit.model.contracts.description import ApiDescription, Endpoint
from proofaudit.model.errors import InputError
from proofaudit.model.reviews.review import BadRecord, FileReview, Record, Review, moment_of
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.components import live_contracts
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import origin_of, parties
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.readers.stored.impact_reviews import (
    impact_review_paths,
    impact_reviews_in,
    read_impact_reviews,
)
from proofaudit.readers.stored.review_records import (
    FOLDER,
    SUFFIX,
    build_record,
    parse_record,
    record_path,
)


@dataclass(frozen=True, slots=True)
class Reviews:
    records: Mapping[str, Record]
    """By id, whether or not the requirement is still there."""
    bad: Mapping[str, BadRecord]
    """By path."""

    def review_of(self, identifier: str) -> Review | None:
        record = self.records.get(identifier)
        return record.review if record else None

    def fault_of(self, identifier: str) -> BadRecord | None:
        return self.bad.get(record_path(identifier), self.bad.get(FOLDER)) if self.bad else None


# Implements: SW-REQ-131
@fact
def reviews(project: Project) -> Reviews:
    if not os.path.lexists(project.root / FOLDER):
        return Reviews({}, {})
    try:
        names = sorted(os.listdir(project.root / FOLDER))
    except OSError as error:
        return Reviews({}, {FOLDER: BadRecord(FOLDER, 1, f"cannot be read: {error.strerror}")})
    paths = (f"{FOLDER}/{name}" for name in names if name.endswith(SUFFIX) and name[0] != ".")
    records, bad = {}, {}
    for path, read in read_sources(project, parse_record, paths, "Reading reviews"):
        if isinstance(read, InputError):
            bad[path] = BadRecord(path, 1, read.cause)
        elif read.fault:
            bad[path] = read.fault
        else:
            records[read.requirement] = build_record(read)
    return Reviews(records, bad)


def review_in_force(project: Project, identifier: str) -> Review | None:
    """An item of another repository has its review there. Its APIs come under the names here."""
    if not (origin := origin_of(project, identifier)):
        return reviews(project).review_of(identifier)
    other, own = origin
    review = reviews(other.project).review_of(own)
    if not (review and review.interface):
        return review
    apis = {
        parties(project).name(other, name): _seen_from(project, other, api)
        for name, api in review.interface.apis.items()
    }
    return replace(review, interface=replace(review.interface, apis=apis))


def _seen_from(project: Project, other: OtherRepository, api: ApiDescription) -> ApiDescription:
    def path(own: str) -> str:
        return Path(os.path.relpath(project.root / other.path(own), project.root)).as_posix()

    endpoints = [
        Endpoint(replace(x.operation, path=path(x.operation.path)), x.shape) for x in api.endpoints
    ]
    return ApiDescription(endpoints, api.shapes, api.version)


class FileReviews(Struct, frozen=True):
    by_contract: Mapping[str, list[FileReview]]
    """The oldest first."""
    faults: tuple[InputError, ...]
    """Files of reviews that could not be read."""

    def last(self, identifier: str) -> dict[str, FileReview]:
        """By path."""
        return {review.path: review for review in self.by_contract.get(identifier, ())}


@fact
def file_reviews(project: Project) -> FileReviews:
    """From Proof's impact reviews and from records. Of two with the same time, a record wins."""
    contracts = live_contracts(project)
    found: list[FileReview] = []
    faults = []
    paths = impact_review_paths(project.root) if contracts else []
    for _, read in read_sources(project, read_impact_reviews, paths, "Reading reviews"):
        if isinstance(read, InputError):
            faults.append(read)
        else:
            found += read
    for contract in contracts:
        found += impact_reviews_in(contract.get("verification", "impact_reviews"), contract.id)
        if bad := reviews(project).fault_of(contract.id):
            faults.append(InputError(bad.path, bad.line, bad.cause))
        elif own := reviews(project).review_of(contract.id):
            made = own.decision
            found += (FileReview(contract.id, *x, made.by, made.at) for x in own.files.items())
    by_contract = defaultdict(list)
    for review in sorted(found, key=lambda review: moment_of(review.at)):
        by_contract[review.requirement].append(review)
    return FileReviews(by_contract, tuple(faults))
