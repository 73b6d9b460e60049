"""Approvals and verdicts, stored one to a file so that branches never collide."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from proofaudit.model.errors import InputError
from proofaudit.model.reviews.review import BadRecord
from proofaudit.model.reviews.signoff import ApprovalRecord, Signoff, VerificationRecord
from proofaudit.model.spelling import fold
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB, read_bytes
from proofaudit.readers.stored.review_records import bad_record, load_record, record_stem

S = TypeVar("S", bound=Signoff)

APPROVALS = "proof/approvals"
VERIFICATIONS = "proof/verifications"
_FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Signoffs(Generic[S]):
    folder: str
    found: dict[str, dict[str, S]] = field(default_factory=dict)
    """By requirement, then by path."""
    bad: list[BadRecord] = field(default_factory=list)

    def faults_of(self, identifier: str) -> list[BadRecord]:
        own = f"{self.folder}/{record_stem(identifier)}/" if self.bad else ""
        return [x for x in self.bad if f"{x.path}/".startswith(own) or x.path == self.folder]


def approval_path(identifier: str, person: str) -> str:
    digest = hashlib.sha256(fold(person).encode(errors="surrogatepass")).hexdigest()[:8]
    readable = re.findall(r"[a-z0-9]+", fold(person).partition("<")[0][:40])
    return f"{APPROVALS}/{record_stem(identifier)}/{'-'.join([*readable, digest])}.json"


def verification_path(identifier: str, method: str) -> str:
    return f"{VERIFICATIONS}/{record_stem(identifier)}/{method}.json"


def signoff_bytes(record: Signoff) -> bytes:
    text = json.dumps(msgspec.to_builtins(record), indent=2, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")


def read_approvals(root: Path, cache: Cache) -> Signoffs[ApprovalRecord]:
    return _read_folder(root, cache, APPROVALS, _parse_approval)


def read_verifications(root: Path, cache: Cache) -> Signoffs[VerificationRecord]:
    return _read_folder(root, cache, VERIFICATIONS, _parse_verification)


def _read_folder(
    root: Path, cache: Cache, folder: str, parse: Callable[[str, bytes], S]
) -> Signoffs[S]:
    signoffs: Signoffs[S] = Signoffs(folder)
    files, errors = [], list[InputError]()
    for path in _paths(root, folder, errors):
        try:
            files.append((path, read_bytes(root, path, MIB)))
        except InputError as error:
            errors.append(error)
    for (path, _), read in zip(files, cache.attempt(parse, files, "Reading records"), strict=True):
        if isinstance(read, InputError):
            errors.append(read)
        else:
            signoffs.found.setdefault(read.requirement, {})[path] = read
    signoffs.bad.extend(map(bad_record, errors))
    return signoffs


def _paths(root: Path, folder: str, errors: list[InputError]) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            path = Path(error.filename).relative_to(root).as_posix()
            errors.append(InputError(path, None, f"cannot be read: {error.strerror}"))

    for here, _, names in sorted(os.walk(root / folder, onerror=refuse)):
        inner = Path(here).relative_to(root).as_posix()
        yield from (f"{inner}/{x}" for x in sorted(names) if x.endswith(".json") and x[0] != ".")


def _parse_approval(path: str, content: bytes) -> ApprovalRecord:
    record = _parse(path, content, ApprovalRecord)
    return _in_place(record, path, approval_path(record.requirement, record.by))


def _parse_verification(path: str, content: bytes) -> VerificationRecord:
    record = _parse(path, content, VerificationRecord)
    if not record.evidence:
        raise InputError(path, 1, "is damaged: it names no evidence")
    return _in_place(record, path, verification_path(record.requirement, record.method))


def _parse(path: str, content: bytes, kind: type[S]) -> S:
    try:
        return msgspec.convert(load_record(path, content, _FORMAT_VERSION), kind)
    except msgspec.ValidationError as error:
        raise InputError(path, 1, f"is damaged: {error}") from None


def _in_place(record: S, path: str, expected: str) -> S:
    if path != expected:
        raise InputError(path, 1, f"is the record that belongs at {expected}")
    return record
