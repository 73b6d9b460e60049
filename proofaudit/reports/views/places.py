"""A place in a file, as the views write it in JSON."""

from typing import Any

from proofaudit.model.location import Location
from proofaudit.project.project import Project


def place_json(project: Project, location: Location) -> dict[str, Any]:
    return {"path": location.path, "line": project.locate(location).line}
