"""pyproject.toml and setup.py."""

import re

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.io.jsonc import mapping_at, texts_of
from proofaudit.readers.io.toml import load_toml


def _read(text: str, path: str) -> BuildUnit | None:
    data = load_toml(text, path)
    project = mapping_at(data, "project") or mapping_at(data, "tool", "poetry")
    if not project:
        return None  # It only holds the settings of tools.
    needs = (*texts_of(project.get("dependencies")), *mapping_at(project, "dependencies"))
    return BuildUnit(_distribution(str(project.get("name", ""))), tuple(map(_distribution, needs)))


def _distribution(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


PYPROJECT = BuildFormat(r"pyproject\.toml", (".py",), _read)
SETUP_SCRIPT = BuildFormat(
    r"setup\.py", (".py",), lambda text, path: BuildUnit() if "setuptools" in text else None
)
