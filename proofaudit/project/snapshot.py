"""The project as it was at a commit, laid out in a temporary folder."""

import os
import posixpath
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import Spec
from proofaudit.project.load import read_project
from proofaudit.project.project import Project
from proofaudit.project.repositories.earlier import surround_as_then
from proofaudit.readers.git.layout import Layout
from proofaudit.readers.git.repository import Git, why_unread
from proofaudit.readers.io.text import is_inside
from proofaudit.readers.specs.spec_format import endings_of, spec_format
from proofaudit.readers.specs.spec_tree import SpecTree
from proofaudit.readers.stored.config import config_name, read_config


def require_git(project: Project, purpose: str) -> Git:
    if project.git is None:
        cause = why_unread(project.root) or f"{project.root} is not in a git repository"
        raise ProofError(f"{purpose} needs git, and {cause}")
    return project.git


# Implements: SW-REQ-624
@contextmanager
def snapshot(
    project: Project,
    commit: str,
    *,
    sparse: bool = True,
    specs_only: bool = False,
    lent: Sequence[str] = (),
    updated: Sequence[str] = (),
) -> Iterator[Project | None]:
    """None if the project did not exist yet. Its files last until the block ends.

    It is found where it lay then, and has its submodules. With `sparse`, it omits what today's
    sparse checkout omits. `lent` are ignored files of today, copied in where it has none, and
    `updated` are files of today that take the place of its own.
    """
    git = require_git(project, "Looking at an earlier revision")
    prefix, checkout = prefix_at(project, git, commit), project.checkout
    left_out = [prefix + path for path in checkout.left_out] if sparse else []
    with tempfile.TemporaryDirectory(prefix="proof-") as folder:
        top = Path(os.path.realpath(folder))
        submodules = [project.root / path for path in checkout.submodules]
        layout, root = Layout(git.top, commit, top, left_out, submodules), top / prefix
        layout.write([prefix + name for name in CONFIG_NAMES] if specs_only else [prefix[:-1]])
        if not config_name(root):
            yield None
            return
        config = read_config(root, project.cache)
        if specs_only:
            own = (spec for spec in config.specs if spec not in config.foreign_specs)
            layout.write([_joined(prefix, spec.path) for spec in own])
            # Another tool's settings, grammars and sources may lie anywhere.
            if endings := endings_of(config.foreign_specs):
                layout.write([prefix[:-1]], endings)
        specs = [f"{spec.path}/requirements" for spec in config.specs]
        provided = [path for component in config.components for path in component.provides]
        named = specs if specs_only else (*specs, *provided, *config.documentation_sources)
        if prefix and not all(is_inside(root, path) for path in named):
            layout.write([""])
        for path in specs:
            # Today's files would be read as that commit's.
            if not is_inside(top, prefix + path) and os.path.exists(root / path):
                raise ProofError(f"{path} is an absolute path or link, or leaves the repository")
        endings = endings_of(config.foreign_specs) if specs_only else ("",)
        rebuilt = _rebuild(project, root, config.foreign_specs, endings)
        missing = [x for x in lent if x not in rebuilt and not os.path.lexists(root / x)]
        _copy([*missing, *updated], project.root, root)
        base = read_project(root, project.cache)
        with tempfile.TemporaryDirectory(prefix="proof-") as spare:
            surround_as_then(base, project, layout, Path(os.path.realpath(spare)))
            yield base


def prefix_at(project: Project, git: Git, commit: str) -> str:
    """Where in the repository the project lay at `commit`: empty, or ending in a slash.

    With no proof.yaml at today's place, that is the folder which has lost its own since, and whose
    files share most names with today's requirement files.
    """
    if git.tree(commit, *CONFIG_NAMES):
        return git.prefix
    top = git.top
    tree = top.tree(commit)
    configs = [path for path in tree if posixpath.basename(path) in CONFIG_NAMES]
    # What a sparse checkout omits has not moved.
    omitted = os.fsdecode(top.run("ls-files", "-z", "-t", "--", *configs)) if configs else ""
    names = {posixpath.basename(item.path) for item in project.requirements.values()}
    shared = {
        prefix: sum(path.startswith(prefix) and posixpath.basename(path) in names for path in tree)
        for config in configs
        for prefix in [config.removesuffix(posixpath.basename(config))]
        if not (config_name(top.folder / prefix) or f"S {config}\0" in omitted)
    }
    return max(filter(shared.get, shared), key=shared.__getitem__, default=git.prefix)


def _rebuild(
    project: Project, root: Path, specs: Sequence[Spec], endings: tuple[str, ...]
) -> set[str]:
    """Writes what the formats can tell of their generated files, and names them all."""
    today, then = SpecTree(project.root, project.cache), SpecTree(root, project.cache)
    found: dict[str, str | None] = {}
    for spec in specs:
        found |= spec_format(spec.format).earlier(today, then, spec, endings)
    for path, text in found.items():
        if text and is_inside(root, path):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, encoding="utf-8")
    return set(found)


def _joined(prefix: str, path: str) -> str:
    return prefix[:-1] if path == "." else prefix + path


def _copy(paths: Sequence[str], today: Path, then: Path) -> None:
    for path in paths:
        if is_inside(then, path):
            (then / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(today / path, then / path)
