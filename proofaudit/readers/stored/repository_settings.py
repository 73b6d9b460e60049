"""Checks `project.repositories` of proof.yaml."""

import re
from collections.abc import Iterator
from typing import Any

from proofaudit.model.spelling import did_you_mean, normal_path
from proofaudit.readers.yaml.schema import Problem, dotted

_KEYS = ("path", "ref", "components", "description")


def repository_problems(project: dict[str, Any]) -> Iterator[Problem]:
    """What the schema cannot tell."""
    folders: dict[str, str] = {}
    for name, entry in (project.get("repositories") or {}).items():
        here, path = ("project", "repositories", name), normal_path(entry["path"])
        if not re.fullmatch(r"[^\W\d](?:[\w.-]{0,58}\w)?", name):
            yield here, f"a repository's name is a word such as `billing-api`, unlike `{name}`"
        for key in (key for key in entry if key not in _KEYS):
            hint = did_you_mean(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            yield (*here, key), f"`{dotted((*here, key))}` is not a known key{hint}"
        if path == "." or "\0" in path or "://" in entry["path"] or path.startswith("git@"):
            yield (*here, "path"), f"the `path` of {name} must be the folder of another checkout"
        elif (other := folders.setdefault(path, name)) != name:
            yield (*here, "path"), f"{other} and {name} have the same `path`"
