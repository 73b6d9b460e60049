"""Reviews, approvals and deletions, for checks."""

from proofaudit.model.reviews.review import (
    Approval,
    BadRecord,
    Cause,
    Decision,
    How,
    Part,
    Record,
    Review,
    Subject,
    Suspect,
    Target,
)
from proofaudit.project.changes.approvals import Approvals, approvals
from proofaudit.project.changes.deletions import Deletion, deletions_since
from proofaudit.project.changes.reviews import Reviews, reviews
from proofaudit.project.changes.suspects import Standing, fingerprint_of, standing

__all__ = [
    "Approval",
    "Approvals",
    "BadRecord",
    "Cause",
    "Decision",
    "Deletion",
    "How",
    "Part",
    "Record",
    "Review",
    "Reviews",
    "Standing",
    "Subject",
    "Suspect",
    "Target",
    "approvals",
    "deletions_since",
    "fingerprint_of",
    "reviews",
    "standing",
]
