"""The links that belong to the old side of a rewrite, and so say nothing of the new code."""

import functools
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.errors import ProofError
from proofaudit.project.code.links import code_links
from proofaudit.project.components import code_named, components
from proofaudit.project.project import Project, fact
from proofaudit.readers.imports.source_tree import upwards
from proofaudit.readers.source.language import language_for


# Implements: SW-REQ-776
def counted_links(project: Project, role: Role) -> list[CodeLink]:
    """Those that count for coverage."""
    old = _links_of_old_sides(project)
    return [link for link in code_links(project).all(role) if not (old and link in old)]


@fact
def _links_of_old_sides(project: Project) -> set[CodeLink]:
    old: defaultdict[Project, set[str]] = defaultdict(set)
    for mirror in project.config.mirrors:
        with suppress(ProofError):  # The checks of mirrors report it.
            other, component = code_named(project, mirror.old)
            old[other.project if other else project].add(component.name)
    judges = {holder: _judge(holder, names) for holder, names in old.items()}
    placed = ((x, *project.holder_of(x.path)) for x in (code_links(project).all() if old else ()))
    return {x for x, holder, path in placed if holder in judges and judges[holder](path, x.role)}


def _judge(project: Project, old: set[str]) -> Callable[[str, Role], bool]:
    """Whether a link in a file of `project` belongs to one of the `old` components."""
    owners = components(project).owners
    below: defaultdict[str, set[str]] = defaultdict(set)
    languages: defaultdict[str, set[str]] = defaultdict(set)
    for path, owner in owners.items():
        for folder in upwards(path):
            below[folder].add(owner.name)
        languages[language_for(path).title].add(owner.name)

    @functools.cache
    def is_old_test(path: str) -> bool:
        """A test in no component goes with the nearest, and then with its language."""
        nearest = next(filter(None, map(below.get, upwards(path))), set[str]())
        title = language_for(path).title
        likely = (nearest & languages[title] if title else None) or nearest
        return bool(likely) and likely <= old

    def is_old(path: str, role: Role) -> bool:
        if path in owners:
            return owners[path].name in old
        return role is Role.VERIFIES and is_old_test(path)

    return is_old
