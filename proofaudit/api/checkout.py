"""What this checkout does not show of the project, for checks."""

from proofaudit.project.checkout import (
    absent_documentation,
    absent_scopes,
    checkout_gaps,
    refused_by_git,
)
from proofaudit.readers.git.listing import Checkout

__all__ = ["Checkout", "absent_documentation", "absent_scopes", "checkout_gaps", "refused_by_git"]
