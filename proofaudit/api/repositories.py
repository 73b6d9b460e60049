"""The other repositories that a project names. Their items are in `Project.other_items`."""

from proofaudit.project.checkout import repository_gaps
from proofaudit.project.project import Surroundings
from proofaudit.project.repositories.absence import Absence
from proofaudit.project.repositories.joined import namesakes, repositories, repository_at
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.project.repositories.search import MissingRepository, Repositories

__all__ = [
    "Absence",
    "MissingRepository",
    "OtherRepository",
    "Repositories",
    "Surroundings",
    "namesakes",
    "repositories",
    "repository_at",
    "repository_gaps",
]
