"""The code that can make a boundary: what components ship, without tests and others' copies."""

import posixpath
import re
from collections import defaultdict
from dataclasses import replace

from msgspec import Struct

from proofaudit.model.config import Component
from proofaudit.model.contracts.boundary import Unfollowed
from proofaudit.model.location import Location
from proofaudit.project.code.source_files import source_scope
from proofaudit.project.contracts.components import components
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import with_code
from proofaudit.readers.calls.dependencies import language_name
from proofaudit.readers.calls.sketch import PAGES, TEMPLATES
from proofaudit.readers.imports.source_tree import is_third_party, join
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.syntax import language_of

_COPIED = re.compile(r"[.-]min\.js$|(?:^|/)(?:bower_components|wwwroot/lib|flow-typed|\.yarn)/")


class ProductionCode(Struct, frozen=True):
    owners: dict[str, Component]
    """By path, for each file in a language that has a grammar."""
    templates: dict[str, Component]
    """Files with scripts inside, which are read for HTTP and events alone."""
    pages: dict[str, Component]
    """The same for HTML, which alone does not make a component one that has code."""
    unread: tuple[Unfollowed, ...]
    """One for each component and language that has none."""
    left_out: tuple[tuple[str, str], ...]
    """Each path that the project keeps out of scope, and why."""
    without_grammar: tuple[str, ...]


@fact
def production_code(project: Project) -> ProductionCode:
    owners = components(project).owners
    reasons = dict(source_scope(project).left_out) if owners else {}
    # Only Go's own marker tells copies from a component that is called `vendor`.
    markers = (path for path in owners if f"/{path}".endswith("/vendor/modules.txt"))
    vendored = tuple(path.removesuffix("modules.txt") for path in markers)
    readable, templates, pages, left_out = {}, {}, {}, []
    foreign: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path, owner in owners.items():
        name = language_name(path)
        if not (name or path.endswith(PAGES)) or owner.external or is_third_party(path):
            continue
        if path.startswith(vendored) or _COPIED.search(path) or _is_test(path, owner):
            continue
        if not name:
            if path not in reasons:
                pages[path] = owner
        elif path in reasons:
            left_out.append((path, reasons[path]))
        elif language_of(path):
            readable[path] = owner
        elif path.endswith(TEMPLATES):
            templates[path] = owner
        else:
            foreign[owner.name, name].append(path)
    unread = (
        Unfollowed(component, Location(paths[0]), f"{name} is not examined", hides_served=True)
        for (component, name), paths in foreign.items()
    )
    others = (*templates, *(path for paths in foreign.values() for path in paths))
    return ProductionCode(readable, templates, pages, tuple(unread), tuple(left_out), others)


@fact
def unread_code(project: Project) -> list[Unfollowed]:
    """`ProductionCode.unread` of every repository."""
    theirs = (
        replace(other.moved(spot), component=names[spot.component])
        for other, names in with_code(project)
        for spot in production_code(other.project).unread
        if spot.component in names
    )
    return [*production_code(project).unread, *theirs]


def has_production_code(project: Project) -> bool:
    """Here or in another repository."""
    holders = (project, *(other.project for other, _ in with_code(project)))
    return any(code.owners or code.templates for code in map(production_code, holders))


def _is_test(path: str, owner: Component) -> bool:
    if path.endswith(".go"):
        # To the go command, `test/` and `e2e/` are packages like any other.
        return path.endswith("_test.go") or "/testdata/" in f"/{_within(path, owner)}"
    return is_test_path(_within(path, owner))


def _within(path: str, owner: Component) -> str:
    """A component that is declared in test folders alone is judged by what lies below them."""
    entries = [join(entry.lstrip("/")) + "/" for entry in owner.paths]
    if not all(is_test_path(f"{x}_") or "/testdata/" in f"/{x}" for x in entries):
        return path
    below = (path.removeprefix(entry) for entry in entries if path.startswith(entry))
    return min(below, key=len, default=posixpath.basename(path))
