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
)
from proofaudit.project.citations import citations, citations_once_fixed

__all__ = [
    "CheckedCitation",
    "Citation",
    "Drift",
    "EvalResult",
    "FailedCitation",
    "FailureType",
    "SuggestedAction",
    "Support",
    "citations",
    "citations_once_fixed",
]
