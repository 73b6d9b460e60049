"""The links that requirements make themselves, in `traces.*_extra`."""

import os
from collections.abc import Iterator

from proofaudit.model.code import BrokenEntry, CodeLink, Role
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.spelling import did_you_mean, normal_path
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.project import Project
from proofaudit.readers.io.text import is_inside
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.symbol_table import FileSymbols, combined_digest
from proofaudit.readers.source.syntax import language_of

EXTRA_KEYS = {
    Role.IMPLEMENTS: "implemented_by_extra",
    Role.VERIFIES: "verified_by_extra",
    Role.DOCUMENTS: "documented_by_extra",
}


# Implements: SW-REQ-102
def extra_links(project: Project) -> Iterator[CodeLink | BrokenEntry]:
    entries = list(_entries(project))
    places = {target: _split(project, target) for target in {entry[2] for entry in entries}}
    paths = sorted({path for path, _ in places.values()})
    files = symbols_of(project, [path for path in paths if is_inside(project.root, path)])
    found = {
        target: look_up(project, path, name, files.get(path))
        for target, (path, name) in places.items()
    }
    for identifier, role, target, entry in entries:
        place = found[target]
        if isinstance(place, str):
            yield BrokenEntry(identifier, target, entry, place)
        else:
            yield CodeLink(identifier, role, places[target][0], place[1], 0, *place, entry=entry)


def holds_test(project: Project, link: CodeLink) -> bool:
    """Whether the target of an entry is a test, or has one inside."""
    file = symbols_of(project, [link.path])[link.path]
    if not isinstance(file, FileSymbols):
        folder = f"{link.path}/"
        return any(is_test_path(path) for path in project.files if path.startswith(folder))
    # In other languages, a test may take a form that the outline does not know.
    if (
        not link.symbol
        and language_of(link.path) not in ("python", "go")
        and is_test_path(link.path)
    ):
        return True
    if not language_of(link.path):
        return is_test_path(link.path)
    return any(
        not link.symbol or symbol.name == link.symbol or symbol.name.startswith(f"{link.symbol}.")
        for symbol in file.symbols
        if symbol.kind in ("test", "suite")
    )


def _entries(project: Project) -> Iterator[tuple[str, Role, str, Location]]:
    for requirement in project.requirements.values():
        traces = requirement.data.get("traces")
        if not isinstance(traces, dict):
            continue
        for role, key in EXTRA_KEYS.items():
            if value := traces.get(key):
                for index, target in enumerate(value if isinstance(value, list) else [value]):
                    if isinstance(target, str) and target.strip():
                        yield (
                            requirement.id,
                            role,
                            target.strip(),
                            requirement.at("traces", key, index),
                        )


def _split(project: Project, target: str) -> tuple[str, str]:
    """The path and the symbol. A heading after `#` is not looked up."""
    path, name = target, ""
    if not os.path.lexists(os.path.join(project.root, target)):
        path, _, name = target.partition(":")
        path = path.partition("#")[0]
    return normal_path(path), name.strip(": ")


def look_up(
    project: Project, path: str, name: str, file: FileSymbols | InputError | None
) -> tuple[str | None, int, int, str] | str:
    """The symbol, lines and digest of a target, or why it has none."""
    if file is None:
        return f"{path} is outside the project"
    if isinstance(file, InputError):
        if not os.path.lexists(project.root / path):
            return f"{path} does not exist"
        if not os.path.isdir(project.root / path):
            return f"{path} {file.cause}"
        inside = symbols_of(project, [p for p in project.files if p.startswith(f"{path}/")])
        digests = [p + f.digest for p, f in inside.items() if isinstance(f, FileSymbols)]
        return (None, 1, 1, combined_digest(digests)) if digests else f"{path} holds no files"
    if not name:
        return None, 1, file.line_count, file.digest
    if not language_of(path):
        # No grammar says where the symbol is, but its name must still be there.
        present = name.rpartition(".")[2] in project.read_text(path)
        return (name, 1, file.line_count, file.digest) if present else f"{path} has no {name}"
    dotted = name.replace("::", ".").translate(dict.fromkeys(map(ord, "(*)")))
    pairs = list(zip(file.symbols, file.digests, strict=True))
    named = [pair for pair in pairs if pair[0].name in (name, dotted)]
    named = named or [pair for pair in pairs if pair[0].parts[-1] in (name, dotted)]
    if not named:
        return f"{path} declares no {name}{did_you_mean(name, (s.name for s in file.symbols))}"
    if len(names := sorted({symbol.name for symbol, _ in named})) > 1:
        return f"{name} could be {' or '.join(names[:3])} in {path}"
    first, last = named[0][0], named[-1][0]
    return first.name, first.start_line, last.end_line, combined_digest([d for _, d in named])
