"""The operations that each component serves."""

from proofaudit.project.contracts.provided import Catalog, catalogs
from proofaudit.project.project import Project, fact


@fact
def served(project: Project) -> dict[str, Catalog]:
    """By name, for each component that is known to serve anything."""
    return catalogs(project)
