"""The project as it was at a commit, laid out in a temporary folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofaudit.model.errors import ProofError
from proofaudit.project.load import read_project
from proofaudit.project.project import Project
from proofaudit.readers.git.repository import Git, GitError, run_git
from proofaudit.readers.io.text import is_inside
from proofaudit.readers.stored.config import config_name, read_config


def require_git(project: Project, purpose: str) -> Git:
    if project.git is None:
        raise ProofError(f"{purpose} needs git, and {project.root} is not in a git repository")
    return project.git


@contextmanager
def snapshot(project: Project, commit: str) -> Iterator[Project | None]:
    """None if the project did not exist yet. Its files last until the block ends.

    The folder is a repository of its own that borrows the real one's objects, so checks that ask
    git work there too, and the real working tree and index are never touched.
    """
    git = require_git(project, "Looking at an earlier revision")
    with tempfile.TemporaryDirectory(prefix="proof-") as folder:
        top = Path(os.path.realpath(folder))
        _borrow_repository(git, top, commit)
        _lay_out(top, commit, git.prefix or ".")
        root = top / git.prefix
        if not config_name(root):
            yield None
            return
        config = read_config(root, project.cache)
        specs = [f"{spec.path}/requirements" for spec in config.specs]
        provided = [path for component in config.components for path in component.provides]
        named = (*specs, *provided, *config.documentation_sources)
        if git.prefix and not all(is_inside(root, path) for path in named):
            _lay_out(top, commit, ".")
        for path in specs:
            # Today's files would be read as that commit's.
            if not is_inside(top, git.prefix + path) and os.path.exists(root / path):
                raise ProofError(f"{path} is an absolute path or link, or leaves the repository")
        yield read_project(root, project.cache)


def _lay_out(top: Path, commit: str, folder: str) -> None:
    paths = run_git(top, "ls-files", "-z", "--", folder)
    try:
        run_git(top, "checkout-index", "--force", "-z", "--stdin", stdin=paths)
    except GitError as error:
        hint = "In a partial clone, fetch the files first: git fetch --refetch --no-filter"
        raise GitError(f"the files of {commit[:12]} are not all here. {hint}\n{error}") from None


def _borrow_repository(git: Git, top: Path, commit: str) -> None:
    query = ("--show-object-format", "--git-path", "objects", "--git-path", "shallow")
    hashing, objects, shallow = os.fsdecode(git.run("rev-parse", *query)).split("\n")[:3]
    run_git(top, "init", "--quiet", "--template=", f"--object-format={hashing}")
    inner = top / ".git"
    (inner / "objects/info/alternates").write_bytes(os.fsencode((git.folder / objects).resolve()))
    if git.shallow:
        shutil.copyfile(git.folder / shallow, inner / "shallow")
    (inner / "info").mkdir(exist_ok=True)
    # No filter program may run, whatever the revision's .gitattributes ask for.
    (inner / "info/attributes").write_text("* -filter\n")
    no_hooks = ("-c", f"core.hooksPath={os.devnull}")
    run_git(top, *no_hooks, "update-ref", "--no-deref", "HEAD", commit)
    run_git(top, *no_hooks, "read-tree", commit)
