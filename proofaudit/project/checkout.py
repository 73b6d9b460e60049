"""The parts of a project that this checkout does not show."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from shlex import quote

from proofaudit.model.errors import InputError
from proofaudit.model.finding import BlindSpot, Severity
from proofaudit.model.location import Location
from proofaudit.model.spelling import counted, listing, normal_path
from proofaudit.project.components import components
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import repositories, setting_fault
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.git.repository import GitMissingError, why_unread
from proofaudit.readers.io.text import is_inside


@fact
def refused_by_git(project: Project) -> BlindSpot | None:
    """None where git reads the repository, or there is none."""
    if project.git or not (cause := why_unread(project.root)):
        return None
    # Many images have no git, which is no fault unless the project asks for a base.
    is_missing = isinstance(cause, GitMissingError)
    required = not is_missing or bool(project.config.audit_base)
    return BlindSpot(
        f"the history is unknown: {cause}",
        locations=(Location(project.config.path),),
        fix="Install git." if is_missing else "Make `git status` work here, for this user.",
        key="git",
        severity=None if required else Severity.INFO,
        required=required,
    )


# Implements: SW-REQ-620
def checkout_gaps(project: Project) -> list[BlindSpot]:
    return [*filter(None, [refused_by_git(project)]), *absent_files(project)]


def repository_gaps(project: Project) -> Iterator[BlindSpot]:
    """Each other repository that is not here as it is named, or not all of which can be read."""
    found = repositories(project)
    for gone in found.missing.values():
        yield BlindSpot(str(gone), (), (gone.entry,), gone.absence.fix, gone.name)
    for other in found.present.values():
        theirs = other.project
        for fault in (x for x in theirs.faults if x.severity is Severity.ERROR):
            places = tuple(map(other.place, fault.locations))
            yield BlindSpot(
                f"the repository {other.name} cannot all be read: {places[0].path}: {fault.cause}",
                locations=places,
                fix=f"Run `proof validate -C {quote(other.way)}`, and correct it there.",
            )
        for error in (setting_fault(project, other, x) for x in _component_faults(theirs)):
            yield BlindSpot(
                f"calls in the repository {other.name} may be missed: {error.cause}",
                locations=(Location(error.path, error.line or 1),),
                fix="Correct the component.",
            )
        for gap in (x for x in checkout_gaps(theirs) if x.required):
            yield replace(
                gap,
                message=f"in the repository {other.name}, {gap.message}",
                locations=tuple(map(other.place, gap.locations)),
                fix=f"In {other.way}: {gap.fix}",
                key=f"{other.name}#{gap.key}",
            )


def _component_faults(project: Project) -> list[InputError]:
    try:
        return components(project).faults
    except InputError as error:
        return [error]


@fact
def absent_files(project: Project) -> list[BlindSpot]:
    checkout, gaps = project.checkout, []
    exclude = f"or add it to `lint.exclude` in {project.config.path}."
    if left_out := _audited(project, checkout.left_out):
        gaps.append(
            BlindSpot(
                f"this sparse checkout leaves out {counted(len(left_out), 'file')} of the project, "
                f"so the results may be wrong: {listing(left_out, most=3)}",
                locations=(Location(project.config.path),),
                fix=f"Check each out with `git sparse-checkout add FOLDER`, {exclude}",
                key="sparse",
            )
        )
    for path in _audited(project, checkout.absent_submodules, folders=True):
        is_asked_for = is_named(project, path)
        gaps.append(
            BlindSpot(
                f"the submodule {path} is not checked out, so its files were not read",
                locations=(Location(path),),
                fix=f"Run `git submodule update --init --recursive`, {exclude}",
                key=path,
                severity=None if is_asked_for else Severity.INFO,
                required=is_asked_for,
            )
        )
    for path in _audited(project, checkout.embedded, folders=True):
        if is_named(project, path) and not _is_read_from_disk(project, path):
            gaps.append(
                BlindSpot(
                    f"{path} is a repository of its own, so its files were not read",
                    locations=(Location(path),),
                    fix=f"Make it a submodule with `git submodule add`, {exclude}",
                    key=path,
                )
            )
    return gaps


@fact
def named_paths(project: Project) -> set[str]:
    """The files, folders and globs that proof.yaml and the requirements' own links point at."""
    config = project.config
    named = {*(spec.path for spec in config.specs), *config.documentation_sources, *config.include}
    named.update(path for part in config.components for path in (*part.paths, *part.provides))
    named.update(_linked_paths(project))
    return {normal_path(path) for path in named}


def is_named(project: Project, folder: str) -> bool:
    """Whether the project points at the folder, into it, or at one around it."""
    return any(_overlap(folder, fixed_part(path)) for path in named_paths(project))


def fixed_part(pattern: str) -> str:
    """The steps of a glob before its first wildcard."""
    steps = normal_path(pattern).lstrip("/").split("/")
    return "/".join(takewhile(lambda step: not re.search(r"[*?\[!]", step), steps))


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _linked_paths(project: Project) -> Iterator[str]:
    for requirement in project.live:
        traces = requirement.get("traces")
        for key in traces if isinstance(traces, dict) else ():
            if key.endswith("_extra"):
                yield from (entry.partition(":")[0] for entry in requirement.texts("traces", key))


def _is_read_from_disk(project: Project, folder: str) -> bool:
    """Specs, documents and API files are read whatever git lists; source is not."""
    config = project.config
    source = (*config.include, *(path for part in config.components for path in part.paths))
    return not any(_overlap(folder, fixed_part(path)) for path in source)


def _audited(project: Project, paths: list[str], *, folders: bool = False) -> list[str]:
    if not paths:
        return []
    config = project.config
    is_excluded, is_included = glob_matcher(config.exclude), glob_matcher(config.include)
    own = (*(f"{spec.path}/" for spec in config.specs), "proof/", "proof.")

    def is_audited(path: str) -> bool:
        if path.startswith(own) or (folders and any(x.startswith(f"{path}/") for x in own)):
            return True
        if is_excluded(f"{path}/" if folders else path):
            return False
        return folders or not config.include or is_included(path) or is_named(project, path)

    theirs = tuple(f"{entry.path}/" for entry in config.repositories)
    own_paths = (x for x in project.checkout.own(paths) if not f"{x}/".startswith(theirs))
    return [path for path in own_paths if is_audited(path)]


def absent_documentation(project: Project) -> Iterator[BlindSpot]:
    """A source outside the project is another checkout, which nobody is bound to have."""
    for source in project.config.documentation_sources:
        if is_inside(project.root, source) and not os.path.exists(project.root / source):
            keys = ("project", "documentation", "sources")
            yield BlindSpot(
                f"the documentation source {source} is not here, so its citations were not checked",
                locations=(Location(project.config.path, keys=keys),),
                fix="Correct the path in `documentation.sources`, or remove it.",
                key=f"absent:{source}",
            )


def absent_scopes(project: Project) -> Iterator[str]:
    """The globs of `verification_scope.include` that start in a folder which is not there."""
    for pattern in project.config.include:
        place = fixed_part(pattern)
        # With no slash but at its end, a pattern matches at any depth.
        is_there = "/" in pattern.rstrip("/") and os.path.lexists(project.root / place)
        if place and not is_there and not any(map(glob_matcher([pattern]), project.files)):
            yield pattern
