"""What a check says of the tests or functions that no requirement is linked to."""

from proofaudit.api.definition import Report, Skip
from proofaudit.model.code import Role
from proofaudit.model.finding import Finding, Notice, Summary
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.code.orphans import find_orphans
from proofaudit.project.project import Project


def report_orphans(project: Project, role: Role, noun: str) -> Report:
    """One finding a file. `noun` is what lacks a link in that role."""
    orphans = find_orphans(project, role)
    yield from (Notice(f"not examined: {error}") for error in orphans.unreadable)
    if not orphans.examined:
        raise Skip(f"no {noun}s were found in the files that are scanned")
    for path, symbols in orphans.by_file.items():
        names = tuple(symbol.name for symbol in symbols)
        yield Finding(
            f"{path}: {len(symbols)} {noun}(s) with no requirement: {listing(names, most=4)}",
            locations=tuple(Location(path, symbol.start_line) for symbol in symbols),
            fix=f"Put `{role.title()}: ID` in a comment above each.",
            key=path,
            parts=names,
        )
    count = sum(map(len, orphans.by_file.values()))
    yield Summary(
        f"{count or 'none'} of {orphans.examined} {noun}(s) have no requirement", orphans.examined
    )
