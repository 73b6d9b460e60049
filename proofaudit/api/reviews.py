"""Reviews, approvals and deletions, for checks."""

from proofaudit.model.reviews.review import BadRecord, Cause, Part, Suspect, Target
from proofaudit.project.changes.approvals import approvals
from proofaudit.project.changes.deletions import Deletion, deletions_since
from proofaudit.project.changes.reviews import Reviews, reviews
from proofaudit.project.changes.suspects import fingerprint_of, standing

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
