"""The other repositories that a project names. Their items are in `Project.other_items`."""

from proofaudit.project.checkout import repository_gaps
from proofaudit.project.repositories.joined import namesakes, repositories, repository_at
from proofaudit.project.repositories.member import OtherRepository

__all__ = ["OtherRepository", "namesakes", "repositories", "repository_at", "repository_gaps"]
