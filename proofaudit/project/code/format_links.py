"""The links to code that another tool's format makes, with its own tags and entries."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from proofaudit.model.code import BrokenEntry, CodeLink, Role, StrayMarker
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.code.extra_links import look_up
from proofaudit.project.code.source_files import read_groups, symbols_of, with_test_macros
from proofaudit.project.project import Project
from proofaudit.readers.io.text import is_inside
from proofaudit.readers.markers.places import LinesAsked, LinesFound, read_places
from proofaudit.readers.source.kinds import is_prose_path, is_test_path
from proofaudit.readers.source.symbol_table import Extent
from proofaudit.readers.specs.spec_format import CodeReference

Outcome = CodeLink | BrokenEntry | StrayMarker


# Implements: SW-REQ-704
def format_links(project: Project) -> Iterator[Outcome]:
    """A stray marker with a cause is one whose test never runs."""
    by_file, named = defaultdict(list), []
    for reference in (x for reading in project.readings for x in reading.references()):
        if reference.entry and reference.item not in project.requirements:
            continue
        if reference.entry and (reference.problem or reference.reach == "file"):
            named.append((reference, reference.entry))
        else:
            by_file[reference.path].append(reference)
    # Reading them together is faster than one by one.
    symbols_of(project, (x.path for x, _ in named if is_inside(project.root, x.path)))
    yield from (_named(project, reference, entry) for reference, entry in named)
    places = dict(_places(project, by_file))
    for path, references in by_file.items():
        for reference, place in zip(references, places[path], strict=True):
            if place:
                yield from _placed(project, reference, place)
            elif reference.entry:
                yield _named(project, reference, reference.entry)


def _places(
    project: Project, by_file: dict[str, list[CodeReference]]
) -> Iterator[tuple[str, Sequence[LinesFound | None]]]:
    """Files that are asked the same, as those with one marker at the top, are read together."""
    groups = defaultdict(list)
    for path, references in by_file.items():
        if is_inside(project.root, path):
            groups[tuple(LinesAsked(x.reach, x.line, x.end_line) for x in references)].append(path)
        else:
            yield path, [None] * len(references)
    readers = [
        (with_test_macros(project, functools.partial(read_places, asked=asked)), paths)
        for asked, paths in groups.items()
    ]
    for path, found in read_groups(project, readers, "Placing markers"):
        yield path, found if isinstance(found, list) else [None] * len(by_file[path])


def _placed(project: Project, reference: CodeReference, place: LinesFound) -> Iterator[Outcome]:
    if reference.starts_comment and place.comment_column != reference.column:
        return
    role = _role(reference, place.in_test)
    where, symbol = Location(reference.path, reference.line), place.extents[0].symbol
    if reference.item not in project.requirements:
        if reference.item not in project.unreadable:
            likely = project.likely_id(reference.item)
            yield StrayMarker(reference.item, role, where, symbol, meant=likely)
    elif place.dead and role is Role.VERIFIES and not reference.entry:
        yield StrayMarker(reference.item, role, where, symbol, place.dead, reference.item)
    else:
        yield from (_link(reference, role, reference.line, extent) for extent in place.extents)


def _named(project: Project, reference: CodeReference, entry: Location) -> CodeLink | BrokenEntry:
    path, name = reference.path, reference.symbol
    file = symbols_of(project, [path])[path] if is_inside(project.root, path) else None
    found = reference.problem or look_up(project, path, name, file)
    if isinstance(found, str) and name and file and not isinstance(file, InputError):
        # Other tools spell a declaration in ways of their own, as with its parameters.
        last = name.partition("(")[0].replace("::", ".").rpartition(".")[2].strip()
        found = look_up(project, path, last, file)
        if isinstance(found, str) and last in project.read_text(path):
            found = look_up(project, path, "", file)
    if isinstance(found, str):
        return BrokenEntry(reference.item, f"{path}:{name}" if name else path, entry, found)
    return _link(reference, _role(reference, is_test_path(path)), found[1], Extent(*found))


def _role(reference: CodeReference, in_test: bool) -> Role:
    if reference.role or in_test:
        return reference.role or Role.VERIFIES
    return Role.DOCUMENTS if is_prose_path(reference.path) else Role.IMPLEMENTS


def _link(reference: CodeReference, role: Role, line: int, extent: Extent) -> CodeLink:
    place = (reference.path, line, reference.column, *extent)
    return CodeLink(reference.item, role, *place, entry=reference.entry, is_foreign=True)
