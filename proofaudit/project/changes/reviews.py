"""The project's review records."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from proofaudit.model.errors import InputError
from proofaudit.model.reviews.review import BadRecord, Record, Review
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.project import Project, fact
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
        elif "fault" in read:
            bad[path] = BadRecord(path, *read["fault"])
        else:
            records[read["record"]["requirement"]] = build_record(read["record"])
    return Reviews(records, bad)
