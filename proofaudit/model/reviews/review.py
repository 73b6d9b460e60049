"""Records of reviews and approvals, and what makes a requirement suspect."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from proofaudit.model.contracts.description import ApiDescription


class Target(NamedTuple):
    """Linked code, apart from its lines."""

    role: str
    path: str
    symbol: str
    """Empty for a whole file."""

    def __str__(self) -> str:
        return f"{self.path}:{self.symbol}" if self.symbol else self.path


@dataclass(frozen=True, slots=True)
class Subject:
    """What a review is about, as fingerprints."""

    fingerprint: str
    parents: Mapping[str, str]
    code: Mapping[Target, str]
    replaces: tuple[str, ...]
    """The closed requirements whose place it has taken."""


@dataclass(frozen=True, slots=True)
class Decision:
    by: str
    at: str
    reason: str
    commit: str | None
    """HEAD at the time: one place to look for the old text."""


@dataclass(frozen=True, slots=True)
class ContractTerms:
    version: str = ""
    policy: str = ""


@dataclass(frozen=True, slots=True)
class ReviewedInterface:
    """What a contract's operations meant. It is held, since the commit may be lost or unfetched."""

    terms: ContractTerms
    apis: Mapping[str, ApiDescription]
    """By the component that provides them."""
    accepts_breaks: bool = False


@dataclass(frozen=True, slots=True)
class Review:
    decision: Decision
    subject: Subject
    files: Mapping[str, str]
    """For a contract, the plain sha256 of each of its files, by path."""
    interface: ReviewedInterface | None = None
    """For a contract. Without it, only `files` says what was reviewed."""


@dataclass(frozen=True, slots=True)
class FileReview:
    requirement: str
    path: str
    sha256: str
    by: str
    at: str

    def is_later_than(self, time: str) -> bool:
        return moment_of(self.at) > moment_of(time)


def moment_of(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = datetime.min
    # To the second, which is all that some records have.
    return moment.replace(tzinfo=moment.tzinfo or UTC, microsecond=0)


@dataclass(frozen=True, slots=True)
class Approval:
    decision: Decision
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Record:
    requirement: str
    review: Review | None = None
    approval: Approval | None = None
    approved_text: str = ""
    """The fingerprint of what was last approved. Each approver has a file of their own."""


@dataclass(frozen=True, slots=True)
class BadRecord:
    path: str
    line: int
    cause: str
    is_newer: bool = False
    """Written in a later format, and so never to be overwritten."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}"

    @property
    def remedy(self) -> str:
        if self.is_newer:
            return "Upgrade proofaudit."
        return "Restore the record from git, or delete it and review or approve again."


class Part(StrEnum):
    TEXT = "text"
    PARENT = "parent"
    CODE = "code"
    REPLACES = "replaces"
    RECORD = "record"


class How(StrEnum):
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Cause:
    """One difference between what was reviewed and what is there."""

    part: Part
    how: How
    about: str | Target
    """An id, linked code, or the fault of a record."""
    old: str = ""
    new: str = ""

    def __str__(self) -> str:
        if self.part is Part.TEXT:
            return "its text changed"
        if self.part is Part.REPLACES:
            return f"it took the place of {self.about}"
        if self.part is Part.RECORD:
            return f"its record cannot be used ({self.about})"
        is_test = isinstance(self.about, Target) and self.about.role == "verifies"
        what = {
            How.CHANGED: "changed",
            How.ADDED: "is newly linked",
            How.REMOVED: "is gone or no longer linked",
            How.UNREADABLE: "cannot be read",
        }[self.how]
        return f"{'test' if is_test else self.part} {self.about} {what}"


@dataclass(frozen=True, slots=True)
class Suspect:
    id: str
    causes: tuple[Cause, ...]
    reviewed: Decision | None = None
