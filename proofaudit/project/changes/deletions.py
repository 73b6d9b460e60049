"""The ids that a commit had and the working tree has not."""

import hashlib
import os
from collections.abc import Container, Mapping
from dataclasses import dataclass

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import TERMINAL_STATUSES, Requirement
from proofaudit.model.spelling import normal_path
from proofaudit.project.project import Project, fact
from proofaudit.readers.git.repository import Git
from proofaudit.readers.specs.requirement_file import parse_requirement
from proofaudit.readers.specs.spec_files import is_requirement_path, stem_of
from proofaudit.readers.stored.config import parse_config


@dataclass(frozen=True, slots=True)
class Deletion:
    id: str
    path: str
    commit: str
    was_live: bool
    successor: str | None
    """The id that its file holds now."""
    is_unlisted: bool
    """Its file is still there, outside every spec path."""


# Implements: SW-REQ-136
def deletions_since(project: Project, git: Git, commit: str) -> list[Deletion] | None:
    """None if the project was not there. Only files that differ from today's are parsed."""
    config = git.tree(commit, *CONFIG_NAMES)
    name = next((name for name in CONFIG_NAMES if name in config), None)
    today = _by_path(project)
    old = _requirement_blobs(git, commit, _old_spec_paths(project, git, name, config), today)
    if name is None and not old:
        return None
    unreadable = set(project.unreadable.values())
    differing = [
        path
        for path, blob in old.items()
        if not (path in unreadable or (path in today and _is_blob(today[path].content, blob)))
    ]
    files = []
    for path, content in zip(differing, git.blobs([old[p] for p in differing]), strict=True):
        if content is None:
            raise ProofError(
                f"{path} of {commit[:12]} is not in this partial clone; "
                "run git fetch --refetch --no-filter"
            )
        files.append((path, content))
    parsed = project.cache.map(parse_requirement, files, "Reading old requirements")
    found = []
    for path, (data, _, _) in zip(differing, parsed, strict=True):
        identifier, status = (data.get("id"), data.get("status")) if data else (None, None)
        if not (identifier and isinstance(identifier, str)):
            if path in today:
                continue
            identifier = stem_of(path)
        if identifier not in project.requirements and identifier not in project.unreadable:
            successor = today[path].id if path in today else None
            is_unlisted = successor is None and os.path.lexists(project.root / path)
            was_live = status not in TERMINAL_STATUSES
            found.append(Deletion(identifier, path, commit, was_live, successor, is_unlisted))
    return found


def _old_spec_paths(
    project: Project, git: Git, name: str | None, config: Mapping[str, str]
) -> list[str]:
    """Those of the commit's own proof.yaml, so that dropping one hides nothing."""
    paths = [spec.path for spec in project.config.specs]
    if name and (content := git.blobs([config[name]])[0]):
        [parsed] = project.cache.map(parse_config, [(name, content)])
        if not parsed.faults:
            paths = [normal_path(entry["path"]) for entry in parsed.project["specs"]]
    # Git lists the files behind a link under their real names.
    root = os.path.realpath(project.root)
    real = (os.path.relpath(os.path.realpath(project.root / path), root) for path in paths)
    return sorted({*paths, *(p for p in map(normal_path, real) if p.split("/")[0] != "..")})


def _requirement_blobs(
    git: Git, commit: str, specs: list[str], today: Container[str]
) -> dict[str, str]:
    """Without what the loader passes over: nested projects and hidden folders."""
    tree = git.tree(commit, *specs)
    markers = tuple(f"/{name}" for name in CONFIG_NAMES)
    folders = {path.rpartition("/")[0] for path in tree if path.endswith(markers)}
    nested = tuple(f"{folder}/" for folder in folders.difference(specs))
    return {
        path: blob
        for path, blob in tree.items()
        if not path.startswith(nested)
        and (path in today or (is_requirement_path(path) and not _is_hidden(path, specs)))
    }


def _is_hidden(path: str, specs: list[str]) -> bool:
    if "/." not in f"/{path}" and "node_modules/" not in path:
        return False
    inner = min((path.removeprefix(f"{spec}/") for spec in specs), key=len)
    return any(name[0] == "." or name == "node_modules" for name in inner.split("/")[:-1])


def _is_blob(content: bytes, blob: str) -> bool:
    algorithm = hashlib.sha1 if len(blob) == 40 else hashlib.sha256
    if algorithm(b"blob %d\0%s" % (len(content), content)).hexdigest() == blob:
        return True
    # Git may have changed the line ends on the way out.
    return b"\r\n" in content and _is_blob(content.replace(b"\r", b""), blob)


@fact
def _by_path(project: Project) -> dict[str, Requirement]:
    return {requirement.path: requirement for requirement in project.requirements.values()}
