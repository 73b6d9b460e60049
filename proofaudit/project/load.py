"""Builds a Project from a folder. A broken file becomes a fault, and the rest still load."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from proofaudit.model.errors import ProofError
from proofaudit.model.fault import Fault
from proofaudit.model.requirement import DIRECTIONS, OWN_FORMAT, Requirement, id_order
from proofaudit.project.project import Project
from proofaudit.readers.io.cache import Cache, Progress
from proofaudit.readers.specs.declared import with_declared
from proofaudit.readers.specs.spec_format import spec_formats
from proofaudit.readers.stored.config import find_root, read_config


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
    by_id: dict[str, list[Requirement]] = defaultdict(list)
    faults: list[Fault] = []
    unreadable: dict[str, str] = {}
    link_kinds = dict(DIRECTIONS)
    declares = config.vocabulary.item_types or config.vocabulary.link_kinds
    for name, spec_format in spec_formats().items():
        if specs := [spec for spec in config.specs if spec.format == name]:
            reading = spec_format.read(root, specs, cache)
            faults += reading.faults
            unreadable |= reading.unreadable
            link_kinds |= reading.link_kinds
            for item in reading.items:
                if declares and name == OWN_FORMAT:
                    item = with_declared(item, config.vocabulary, faults)
                by_id[item.id].append(item)
    copies = [by_id[identifier] for identifier in sorted(by_id, key=id_order)]
    faults += (_used_twice(same_id) for same_id in copies if len(same_id) > 1)
    return Project(
        root=root,
        config=config,
        requirements={same_id[0].id: same_id[0] for same_id in copies},
        links=tuple(link for same_id in copies for copy in same_id for link in copy.links),
        faults=tuple(faults),
        unreadable=unreadable,
        cache=cache,
        test_reports=tuple(map(os.path.abspath, test_reports)),
        link_kinds=link_kinds | dict(config.vocabulary.link_kinds),
    )


def _used_twice(copies: list[Requirement]) -> Fault:
    cause = f"the id {copies[0].id} is used by {len(copies)} files"
    fix = "Give all but one a new id; `proof req new` hands one out."
    return Fault(cause, tuple(copy.at() for copy in copies), fix, copies[0].id)
