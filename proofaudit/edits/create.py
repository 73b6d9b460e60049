"""New requirement files and new projects."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.yaml.text import dump
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import OWN_FORMAT, Spec, file_stem
from proofaudit.model.spelling import did_you_mean
from proofaudit.project.project import Project
from proofaudit.readers.specs.spec_format import spec_format
from proofaudit.readers.stored.config import config_name

DEFAULT_SPECS = (
    Spec("specs/stakeholder", "STK-REQ", "stakeholder"),
    Spec("specs/system", "SYS-REQ", "system", "specs/stakeholder"),
    Spec("specs/software", "SW-REQ", "software", "specs/system"),
    Spec("specs/interface", "INT-REQ", "interface", "specs/system"),
)


def spec_entry(spec: Spec) -> dict[str, str]:
    """A spec as an item of `project.specs`."""
    keys = ("path", "prefix", "type", "parent_spec", "format", "sources")
    given = ((key, getattr(spec, key)) for key in keys)
    return {key: value for key, value in given if value and (key, value) != ("format", OWN_FORMAT)}


@contextmanager
def project_folder(root: Path, *, dry_run: bool) -> Iterator[None]:
    """The lock needs the folder, but a command that fails leaves none behind."""
    missing = [] if dry_run else [x for x in (root, *root.parents) if not os.path.lexists(x)]
    try:
        if missing:
            try:
                root.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise ProofError(f"could not create {root}: {error.strerror}") from None
        yield
    except BaseException:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()
        raise


def create_project(plan: Plan, name: str, specs: Sequence[Spec] = DEFAULT_SPECS) -> None:
    if existing := config_name(plan.root):
        raise ProofError(f"{plan.root / existing} already exists")
    plan.create(
        CONFIG_NAMES[0], dump({"project": {"name": name, "specs": list(map(spec_entry, specs))}})
    )


def requirement_path(spec: Spec, identifier: str) -> str:
    return posixpath.normpath(f"{spec.path}/requirements/{file_stem(identifier)}.req.yaml")


def create_requirement(plan: Plan, spec: Spec, data: dict[str, Any]) -> str:
    """Add a file for `data`, which holds at least `id` and `status`, and return its path."""
    require_own_format(spec)
    path = requirement_path(spec, data["id"])
    plan.create(path, dump(data))
    return path


def require_own_format(spec: Spec) -> None:
    if spec.format != OWN_FORMAT:
        raise ProofError(
            f"the spec {spec.path} is kept by {spec_format(spec.format).title}, whose files are "
            "never written here. Add the item with that tool, or list a spec with no `format`."
        )


def require_live_parents(project: Project, identifiers: Sequence[str]) -> None:
    for parent in map(project.link_target, identifiers):
        if not parent.is_live:
            raise ProofError(f"{parent.id} is {parent.status}, so nothing new can satisfy it")


def find_spec(project: Project, name: str) -> Spec:
    """The spec that a user named by path, folder name, prefix or type."""
    wanted = posixpath.normpath(name).casefold()
    specs = project.config.specs
    for names in (
        [spec.path for spec in specs],
        [spec.prefix for spec in specs],
        [posixpath.basename(spec.path) for spec in specs],
        [spec.type for spec in specs],
    ):
        matches = [s for s, known in zip(specs, names, strict=True) if known.casefold() == wanted]
        if len(matches) == 1:
            return matches[0]
    paths = [spec.path for spec in specs]
    raise ProofError(
        f"{name} names no single spec of {', '.join(paths)}{did_you_mean(name, paths)}"
    )
