"""Builds a Project from a folder. A broken file becomes a fault, and the rest still load."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from proofaudit.model.config import Config
from proofaudit.model.errors import ProofError
from proofaudit.model.fault import Fault
from proofaudit.model.location import Location
from proofaudit.model.requirement import DIRECTIONS, OWN_FORMAT, Requirement, id_order
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import OtherRepositories
from proofaudit.project.repositories.search import Whereabouts
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.io.cache import Cache, Progress
from proofaudit.readers.specs.declared import with_declared
from proofaudit.readers.specs.spec_format import SpecReading, spec_format
from proofaudit.readers.specs.spec_tree import SpecTree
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
    project = _read_alone(root, read_config(root, cache), cache, test_reports)
    if project.config.repositories:
        where = Whereabouts(root, partial(_read_alone, cache=cache))
        project.surroundings = OtherRepositories(where)
    return project


def _read_alone(
    root: Path, config: Config, cache: Cache, test_reports: Iterable[Path | str] = ()
) -> Project:
    by_id: dict[str, list[Requirement]] = defaultdict(list)
    faults: list[Fault] = []
    unreadable: dict[str, str] = {}
    link_kinds = dict(DIRECTIONS)
    declares = config.vocabulary.item_types or config.vocabulary.link_kinds
    tree = _spec_tree(root, config, cache)
    readings = _read_specs(tree, config)
    for name, reading in readings.items():
        faults += reading.faults
        unreadable |= reading.unreadable
        link_kinds |= reading.link_kinds
        if reading.levels:
            others = (spec for spec in config.specs if spec.format != name)
            config = replace(config, specs=(*others, *reading.levels))
        for item in reading.items:
            if declares and name == OWN_FORMAT:
                item = with_declared(item, config.vocabulary, faults)
            by_id[item.id].append(item)
    copies = [by_id[identifier] for identifier in sorted(by_id, key=id_order)]
    faults += (_used_twice(same_id) for same_id in copies if len(same_id) > 1)
    project = Project(
        root=root,
        config=config,
        requirements={same_id[0].id: same_id[0] for same_id in copies},
        links=tuple(link for same_id in copies for copy in same_id for link in copy.links),
        faults=tuple(faults),
        unreadable=unreadable,
        cache=cache,
        test_reports=tuple(map(os.path.abspath, test_reports)),
        link_kinds=link_kinds | dict(config.vocabulary.link_kinds),
        readings=tuple(readings.values()),
    )
    project.workspace = tree.workspace
    return project


def _spec_tree(root: Path, config: Config, cache: Cache) -> SpecTree:
    # Only other tools' formats ask, so most loads need not import and compile globs.
    matcher = lru_cache(glob_matcher)

    def is_source(path: str) -> bool:
        is_included = not config.include or matcher(config.include)(path)
        return is_included and not matcher(config.exclude)(path)

    return SpecTree(root, cache, is_source)


def _read_specs(tree: SpecTree, config: Config) -> dict[str, SpecReading]:
    readings = {}
    for name in dict.fromkeys(spec.format for spec in config.specs):
        specs = [spec for spec in config.specs if spec.format == name]
        reading = readings[name] = spec_format(name).read(tree, specs)
        # Our own folders may well be empty. Another tool's are named because they hold something.
        for spec in specs if name != OWN_FORMAT and not reading.unreadable else ():
            if not (reading.items and tree.exists(spec.path)):
                cause = f"{spec.path} holds no {spec_format(name).title} items"
                place = Location(config.path, keys=("project", "specs", config.specs.index(spec)))
                reading.faults.append(Fault(cause, (place,), "Correct the spec's `path`."))
    return readings


def _used_twice(copies: list[Requirement]) -> Fault:
    is_own = not any(copy.is_foreign for copy in copies)
    cause = f"the id {copies[0].id} is used by {len(copies)} {'files' if is_own else 'items'}"
    fix = "Give all but one a new id" + ("; `proof req new` hands one out." if is_own else ".")
    return Fault(cause, tuple(copy.at() for copy in copies), fix, copies[0].id)
