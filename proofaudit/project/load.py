"""Builds a Project from a folder. A broken file becomes a fault, and the rest still load."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement, file_stem, id_order
from proofaudit.project.project import Project
from proofaudit.project.spec_files import find_spec_files, stem_of
from proofaudit.readers.cache import Cache, Progress
from proofaudit.readers.config import find_root, read_config
from proofaudit.readers.requirement import (
    MAX_REQUIREMENT_BYTES,
    build_requirement,
    parse_requirement,
)
from proofaudit.readers.text import read_bytes


def project_root(start: Path | str) -> Path:
    root = find_root(start)
    if root is None:
        raise ProofError(
            f"no proof.yaml in {os.path.abspath(start)} or above it. "
            "Name the project's folder with -C, or start one with `proof init`."
        )
    return root


# Implements: SW-REQ-001
def load(
    path: Path | str = ".",
    *,
    cache: bool = True,
    test_reports: Iterable[Path | str] = (),
    parallel: bool = False,
    progress: Progress | None = None,
) -> Project:
    """Load the project that holds `path`.

    `parallel` starts processes, so a script that sets it needs a `__main__` guard.
    """
    root = project_root(path)
    database = Cache.of(root).database if cache else None
    return read_project(root, Cache(database, parallel, progress), test_reports)


def read_project(root: Path, cache: Cache, test_reports: Iterable[Path | str] = ()) -> Project:
    config = read_config(root, cache)
    found = find_spec_files(root, config.specs)
    faults = [fault_from(error) for error in found.faults]
    files, folder = [], str(root)
    for path in (*found.requirements, *found.look_alikes):
        try:
            files.append((path, read_bytes(folder, path, MAX_REQUIREMENT_BYTES)))
        except InputError as error:
            if path in found.requirements:
                faults.append(fault_from(error))

    by_id: dict[str, list[Requirement]] = defaultdict(list)
    unreadable = set(found.requirements)
    parsed = cache.map(parse_requirement, files, "Reading requirements")
    for (path, content), (data, line, problems) in zip(files, parsed, strict=True):
        identifier = data.get("id") if data and isinstance(data.get("id"), str) else None
        if spec := found.requirements.get(path):
            for number, cause in problems:
                faults.append(Fault(cause, (Location(path, number),), requirement=identifier))
            if identifier:
                by_id[identifier].append(build_requirement(data, path, line, spec, content))
                unreadable.remove(path)
        elif _holds_requirement(path, content, data):
            fix = f"Rename it to {file_stem(identifier or 'ID')}.req.yaml, or move it away."
            cause = "looks like a requirement, but is not read: its name must end in .req.yaml"
            faults.append(Fault(cause, (Location(path, line),), fix))

    copies = [by_id[identifier] for identifier in sorted(by_id, key=id_order)]
    for same_id in copies:
        if len(same_id) > 1 or not same_id[0].path.endswith(f"/{same_id[0].id}.req.yaml"):
            faults += _naming_faults(same_id)
    return Project(
        root=root,
        config=config,
        requirements={same_id[0].id: same_id[0] for same_id in copies},
        links=tuple(link for same_id in copies for copy in same_id for link in copy.links),
        faults=tuple(faults),
        unreadable={stem_of(path): path for path in sorted(unreadable)},
        cache=cache,
        test_reports=tuple(map(os.path.abspath, test_reports)),
    )


def fault_from(error: InputError) -> Fault:
    return Fault(error.cause, (Location(error.path, error.line or 1),))


def _holds_requirement(path: str, content: bytes, data: dict[str, object] | None) -> bool:
    if data is None:
        return "/requirements/" in f"/{path}" and b"\nid:" in b"\n" + content
    return "id" in data and any(key in data for key in ("status", "description", "interface"))


def _naming_faults(same_id: list[Requirement]) -> Iterator[Fault]:
    first = same_id[0]
    if len(same_id) > 1:
        cause = f"the id {first.id} is used by {len(same_id)} files"
        fix = "Give all but one a new id; `proof req new` hands one out."
        yield Fault(cause, tuple(copy.at() for copy in same_id), fix, first.id)
        return
    stem = stem_of(first.path)
    if stem != first.id:
        expected = file_stem(first.id)
        rest = stem.removeprefix(expected)
        # A title may follow the id.
        if rest == stem or rest[:1].isalnum():
            cause = f"holds {first.id}, which is not the id in its name"
            fix = f"Correct the id, or rename the file to {expected}.req.yaml."
            yield Fault(cause, (first.at(),), fix, first.id, Severity.WARNING)
