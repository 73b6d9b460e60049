"""What a check says of the tests or functions that no requirement is linked to."""

from proofaudit.api.definition import Report, Skip
from proofaudit.model.code import Role
from proofaudit.model.finding import BlindSpot, Finding, SharedFact, Summary
from proofaudit.model.location import Location
from proofaudit.model.spelling import counted, listing
from proofaudit.project.code.orphans import find_orphans
from proofaudit.project.project import Project


def report_orphans(project: Project, role: Role, noun: str) -> Report:
    """One finding a file. `noun` is what lacks a link in that role."""
    orphans = find_orphans(project, role)
    for error in orphans.unreadable:
        yield BlindSpot(
            f"{error.path} {error.cause}, so its {noun}s were not examined",
            locations=(Location(error.path, error.line or 1),),
            fix="Make the file readable, or add it to `lint.exclude`.",
            key=f"unreadable:{error.path}",
        )
    if not orphans.examined:
        raise Skip(f"no {noun}s were found in the files that are scanned")
    for path, symbols in orphans.by_file.items():
        names = tuple(symbol.name for symbol in symbols)
        yield Finding(
            f"{path}: {counted(len(symbols), noun)} with no requirement: {listing(names, most=4)}",
            locations=tuple(Location(path, symbol.start_line) for symbol in symbols),
            fix=f"Put `{role.title()}: ID` in a comment above each.",
            key=path,
            parts=names,
            instance_of=SharedFact(f"files have {noun}s with no requirement", path),
        )
    count = sum(map(len, orphans.by_file.values()))
    yield Summary(
        f"{count or 'none'} of {counted(orphans.examined, noun)} with no requirement",
        orphans.examined,
    )
