"""Reviews, approvals and deletions, for checks."""

from proofaudit.model.review import BadRecord, Cause, Part, Suspect, Target
from proofaudit.project.approvals import approvals
from proofaudit.project.deletions import Deletion, deletions_since
from proofaudit.project.reviews import Reviews, reviews
from proofaudit.project.suspects import fingerprint_of, standing

__all__ = [
    "BadRecord",
    "Cause",
    "Deletion",
    "Part",
    "Reviews",
    "Suspect",
    "Target",
    "approvals",
    "deletions_since",
    "fingerprint_of",
    "reviews",
    "standing",
]
