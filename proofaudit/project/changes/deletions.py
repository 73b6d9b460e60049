"""The ids that a commit had and the working tree has not."""

import os
import posixpath
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import OWN_FORMAT, TERMINAL_STATUSES, Requirement, file_stem
from proofaudit.model.spelling import normal_path
from proofaudit.project.project import Project, fact
from proofaudit.project.snapshot import prefix_at, snapshot
from proofaudit.readers.git.repository import FETCH_FILES, Git, GitError
from proofaudit.readers.git.uncommitted import is_blob
from proofaudit.readers.specs.requirement_file import parse_requirement
from proofaudit.readers.specs.spec_files import is_requirement_path, stem_of
from proofaudit.readers.specs.spec_format import spec_format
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
    foreign: Requirement | None = None
    """The item, if another tool kept it."""


# Implements: SW-REQ-136
def deletions_since(project: Project, git: Git, commit: str) -> list[Deletion] | None:
    """None if the project was not there. Only files that differ from today's are parsed."""
    prefix, today = prefix_at(project, git, commit), _by_path(project)
    config = _tree(git, commit, prefix, CONFIG_NAMES)
    name = next((name for name in CONFIG_NAMES if name in config), None)
    specs, is_foreign = _old_spec_paths(project, git, name, config)
    inner = tuple(f"{folder}/" for folder in project.checkout.submodules)
    if is_foreign or any(f"{spec}/".startswith(inner) for spec in specs):
        is_same = name and is_foreign and project.workspace.is_as_at(commit)
        return [] if is_same else _by_reading(project, commit)
    old = _requirement_blobs(_tree(git, commit, prefix, specs), specs, today)
    if name is None and not old:
        return None
    unseen = {*project.unreadable.values(), *project.checkout.left_out}
    files = _contents(
        project,
        git,
        {
            path: blob
            for path, blob in old.items()
            if not (path in unseen or (path in today and is_blob(today[path].content, blob)))
        },
    )
    parsed = project.cache.map(parse_requirement, files, "Reading old requirements")
    found = []
    for (path, _), (data, _, _) in zip(files, parsed, strict=True):
        identifier, status = (data.get("id"), data.get("status")) if data else (None, None)
        if not (identifier and isinstance(identifier, str)):
            if path in today:
                continue
            identifier = stem_of(path)
        if deletion := _deletion(project, identifier, path, commit, str(status)):
            # Git can restore it only to where it was.
            was_at = posixpath.relpath(f"/{prefix}{path}", f"/{git.prefix}")
            found.append(replace(deletion, path=was_at))
    return found


def _deletion(
    project: Project, identifier: str, path: str, commit: str, status: str
) -> Deletion | None:
    if identifier in project.requirements or identifier in project.unreadable:
        return None
    if identifier in _former_ids(project):
        return None
    heir = _by_path(project).get(path)
    is_unlisted = heir is None and os.path.lexists(project.root / path)
    was_live = status not in TERMINAL_STATUSES
    return Deletion(identifier, path, commit, was_live, heir.id if heir else None, is_unlisted)


def _by_reading(project: Project, commit: str) -> list[Deletion] | None:
    """Where a file is not one requirement of this repository, the old specs are read whole."""
    with snapshot(project, commit, specs_only=True) as base:
        if base is None:
            return None
        absent = set(base.checkout.absent_submodules) - set(project.checkout.absent_submodules)
        for folder in absent:
            if any(f"{spec.path}/".startswith(f"{folder}/") for spec in base.config.specs):
                raise ProofError(
                    f"the submodule {folder} lacks its commit of {commit[:12]}; fetch it"
                )
    unseen = set(project.unreadable.values())
    read = {spec.path for spec in project.config.specs}
    kept = set(map(_identity, project.requirements.values()))
    found = []
    for old in base.requirements.values():
        deletion = _deletion(project, old.id, old.path, commit, old.status)
        is_hidden = old.path in unseen or (old.is_foreign and project.unreadable)
        if deletion and old.is_normative and not is_hidden and _identity(old) not in kept:
            # A file may hold many, so its others are no successors.
            is_unlisted = deletion.is_unlisted and old.spec.path not in read
            deletion = replace(deletion, successor=None, is_unlisted=is_unlisted)
            found.append(replace(deletion, foreign=old) if old.is_foreign else deletion)
    return found


def _identity(item: Requirement) -> object:
    return spec_format(item.spec.format).identity(item.id)


def _tree(git: Git, commit: str, prefix: str, paths: Iterable[str]) -> dict[str, str]:
    """Blob ids by path, both from the folder at `prefix`."""
    tree = git.top.tree(commit, *(prefix + path for path in paths))
    return {path.removeprefix(prefix): blob for path, blob in tree.items()}


def _contents(project: Project, git: Git, blobs: Mapping[str, str]) -> list[tuple[str, bytes]]:
    """A partial clone may lack the old text, which is not needed if the id in its name lives on."""
    with suppress(GitError):
        if None not in (contents := git.blobs(list(blobs.values()))):
            return [(path, content or b"") for path, content in zip(blobs, contents, strict=True)]
    lacking, today = git.lacks(blobs.values()), _by_path(project)
    for path in (path for path, blob in blobs.items() if blob in lacking):
        name = today[path].id if path in today else stem_of(path)
        if name not in project.requirements or not stem_of(path).startswith(file_stem(name)):
            raise GitError(f"the old text of {path} is not in this partial clone. {FETCH_FILES}")
    here = {path: blob for path, blob in blobs.items() if blob not in lacking}
    return [(p, text or b"") for p, text in zip(here, git.blobs(list(here.values())), strict=True)]


def _old_spec_paths(
    project: Project, git: Git, name: str | None, config: Mapping[str, str]
) -> tuple[list[str], bool]:
    """Those of the commit's own proof.yaml, so that dropping one hides nothing, and whether any
    is in another format."""
    paths = [spec.path for spec in project.config.specs]
    is_foreign = bool(project.config.foreign_specs)
    if name:
        if (content := git.blobs([config[name]])[0]) is None:
            raise GitError(f"the old {name} is not in this partial clone. {FETCH_FILES}")
        [parsed] = project.cache.map(parse_config, [(name, content)])
        if not parsed.faults:
            entries = parsed.project["specs"]
            paths = [normal_path(entry["path"]) for entry in entries]
            is_foreign = any(entry.get("format") not in (None, OWN_FORMAT) for entry in entries)
    # Git lists the files behind a link under their real names.
    root = os.path.realpath(project.root)
    real = (os.path.relpath(os.path.realpath(project.root / path), root) for path in paths)
    inside = (path for path in map(normal_path, real) if path.split("/")[0] != "..")
    return sorted({*paths, *inside}), is_foreign


def _requirement_blobs(
    tree: Mapping[str, str], specs: list[str], today: Container[str]
) -> dict[str, str]:
    """Without what the loader passes over: nested projects and hidden folders."""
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


@fact
def _former_ids(project: Project) -> set[str]:
    return {name for item in project.requirements.values() for name in item.former_ids}


@fact
def _by_path(project: Project) -> dict[str, Requirement]:
    return {requirement.path: requirement for requirement in project.requirements.values()}
