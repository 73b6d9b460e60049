"""Review records, for checks."""

from proofaudit.project.reviews import Reviews, reviews

__all__ = ["Reviews", "reviews"]
