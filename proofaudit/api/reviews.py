"""Reviews, approvals and deletions, for checks."""

from proofaudit.model.finding import Remedy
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
from proofaudit.project.changes.approval_policy import (
    approval_policy_slips,
    asks_approval,
    lacking_approvals,
    without_chosen_fields,
)
from proofaudit.project.changes.approvals import (
    Approvals,
    Approver,
    approvals,
    approvers,
    changes_since_approval,
)
from proofaudit.project.changes.approvals import reviews_with_approvals as reviews
from proofaudit.project.changes.deletions import Deletion, deletions_since
from proofaudit.project.changes.reviews import Reviews
from proofaudit.project.changes.suspects import Standing, fingerprint_of, standing
from proofaudit.project.items.review_dates import overdue, review_dates

__all__ = [
    "Approval",
    "Approvals",
    "Approver",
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
    "approval_policy_slips",
    "approvals",
    "approvers",
    "asks_approval",
    "changes_since_approval",
    "deletions_since",
    "fingerprint_of",
    "lacking_approvals",
    "overdue",
    "review_dates",
    "review_remedy",
    "reviews",
    "standing",
    "without_chosen_fields",
]


def review_remedy(identifier: str, *for_all: str) -> Remedy:
    """The same for every check, so that one step clears the findings of all."""
    action = "Read each with its parents, code and tests, then record the review."
    return Remedy(action, ("proof", "trace", "review"), (identifier,), for_all)
