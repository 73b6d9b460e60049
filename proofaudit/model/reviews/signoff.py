"""What a person signs for: an approval, or a verdict on a requirement that no test can give."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct

from proofaudit.model.reviews.review import Decision


class VerificationMethod(StrEnum):
    TEST = "test"
    INSPECTION = "inspection"
    ANALYSIS = "analysis"
    DEMONSTRATION = "demonstration"


@dataclass(frozen=True, slots=True, kw_only=True)
class Signoff:
    """Stored as it stands here, one to a file."""

    format_version: int = 1
    requirement: str
    by: str
    at: str
    reason: str
    commit: str | None = None
    fingerprint: str
    """Of the requirement as it was."""

    @property
    def decision(self) -> Decision:
        return Decision(self.by, self.at, self.reason, self.commit)


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalRecord(Signoff):
    role: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class VerificationRecord(Signoff):
    method: VerificationMethod
    passed: bool
    evidence: Mapping[str, str]
    """The digest of each file, by path."""


class VerificationState(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    STALE = "stale"
    MISSING = "missing"


class Verification(Struct, frozen=True):
    """Where one method of one requirement stands."""

    method: VerificationMethod
    state: VerificationState
    record: VerificationRecord | None = None
    changes: tuple[str, ...] = ()
    """What is no longer as it was when the verdict was given."""

    def __str__(self) -> str:
        return f"{self.method} ({self.state}{f', by {self.record.by}' if self.record else ''})"
