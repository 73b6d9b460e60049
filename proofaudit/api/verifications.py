"""Verification by inspection, analysis and demonstration, for checks."""

from proofaudit.model.reviews.review import BadRecord
from proofaudit.model.reviews.signoff import (
    Verification,
    VerificationMethod,
    VerificationRecord,
    VerificationState,
)
from proofaudit.project.project import Project
from proofaudit.project.verifications import (
    NamedMethods,
    named_methods,
    unknown_methods,
    verification_records,
    verifications,
)

__all__ = [
    "NamedMethods",
    "Verification",
    "VerificationMethod",
    "VerificationRecord",
    "VerificationState",
    "named_methods",
    "unknown_methods",
    "unreadable_verdicts",
    "verifications",
]


def unreadable_verdicts(project: Project) -> list[BadRecord]:
    return verification_records(project).bad
