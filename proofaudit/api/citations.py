"""The `path:line` citations in requirements and documentation."""

from proofaudit.citations.result import (
    CheckedCitation,
    Citation,
    Drift,
    EvalResult,
    FailedCitation,
    FailureType,
    SuggestedAction,
    Support,
    UncitedClaim,
    Unreadable,
)
from proofaudit.project.citations import (
    MovedCitation,
    citations,
    citations_once_fixed,
    moved_citations,
    unread_history,
)

__all__ = [
    "CheckedCitation",
    "Citation",
    "Drift",
    "EvalResult",
    "FailedCitation",
    "FailureType",
    "MovedCitation",
    "SuggestedAction",
    "Support",
    "UncitedClaim",
    "Unreadable",
    "citations",
    "citations_once_fixed",
    "moved_citations",
    "unread_history",
]
