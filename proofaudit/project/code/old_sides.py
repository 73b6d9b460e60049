"""The links that belong to the old side of a rewrite, and so say nothing of the new code."""

import functools
from collections import defaultdict

from proofaudit.model.code import CodeLink, Role
from proofaudit.project.code.links import code_links
from proofaudit.project.components import components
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
    if not project.config.mirrors:
        return set()
    owners = components(project).owners
    old = {components(project).name(mirror.old) for mirror in project.config.mirrors}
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

    return {
        link
        for link in code_links(project).all()
        if (
            owners[link.path].name in old
            if link.path in owners
            else link.role is Role.VERIFIES and is_old_test(link.path)
        )
    }
