"""Files that the project rests on and git ignores, so that no commit says what they held."""

import filecmp
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.model.result import ReportedFinding
from proofaudit.model.spelling import normal_path
from proofaudit.model.waiver import WAIVERS_FILE
from proofaudit.project.checkout import fixed_part, named_paths
from proofaudit.project.project import MAX_TEXT_BYTES, Project
from proofaudit.readers.git.listing import glob_matcher, list_files
from proofaudit.readers.git.repository import Git
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.stored.impact_reviews import impact_review_paths

_PATH = re.compile(r"[\w./@+-]*[./][\w@+-]+")


@dataclass(frozen=True, slots=True)
class GeneratedFiles:
    present: list[str]
    absent: list[str]
    """Named by the project, and not generated in this checkout."""


def generated_files(
    project: Project, git: Git, findings: Iterable[ReportedFinding]
) -> GeneratedFiles:
    """Of the paths that the project or its findings name."""
    tracked, root = set(project.checkout.files), project.root
    named = {fixed_part(path) for path in named_paths(project)} - tracked
    others = {path for finding in findings for path in paths_in(finding)}
    others.update(item.path for item in project.requirements.values())
    others.update(impact_review_paths(root))
    others.update(str(entry.options.get("path")) for entry in project.config.checks.values())
    files = {path for path in map(normal_path, others - tracked) if os.path.isfile(root / path)}
    submodules = tuple(f"{folder}/" for folder in project.checkout.submodules)
    askable = (
        path
        for path in sorted(named | files)
        if path.isprintable()
        and not f"{path}/".startswith(("/", "./", "../", *submodules))
        and os.path.realpath(root / path) == str(root / path)
    )
    found = GeneratedFiles([], [])
    is_named = glob_matcher(sorted(named_paths(project)))
    for path in git.ignored(askable):
        if os.path.isdir(root / path):
            inside = (f"{path}/{name}" for name in list_files(root / path, None))
            found.present.extend(x for x in inside if is_named(x) and os.path.isfile(root / x))
        else:
            (found.present if os.path.isfile(root / path) else found.absent).append(path)
    return found


def not_lent(generated: GeneratedFiles, base: Project, project: Project) -> list[str]:
    """The files for which their format worked out the base's own, or found that it could not."""
    documents = {path for reading in project.readings for path in reading.documents}
    exports = (path for path in generated.present if path in documents)
    return [
        path
        for path in exports
        if not (base.root / path).exists()
        or not filecmp.cmp(base.root / path, project.root / path, shallow=False)
    ]


def paths_in(finding: ReportedFinding) -> Iterator[str]:
    yield from (place.path for place in finding.locations)
    yield from _PATH.findall(f"{finding.message} {finding.key}")


def may_generate_otherwise(base: Project, project: Project) -> bool:
    """Whether anything differs that a build could read: all but specs, records and prose."""
    specs = {item.path for side in (base, project) for item in side.requirements.values()}
    return any(
        _content(base, path) != _content(project, path)
        for path in {*base.files, *project.files} - {*specs, *CONFIG_NAMES, WAIVERS_FILE}
        if not path.startswith("proof/") and not path.endswith((".md", ".rst", ".adoc"))
    )


def _content(project: Project, path: str) -> bytes | None:
    try:
        return read_bytes(project.root, path, MAX_TEXT_BYTES)
    except InputError:
        return None
