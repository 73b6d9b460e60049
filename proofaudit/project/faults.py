"""Every problem with a project's own files."""

import os
from pathlib import Path

from proofaudit.model.fault import Fault
from proofaudit.model.location import Location
from proofaudit.project.project import Project, fact
from proofaudit.project.waivers import waiver_file
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.specs.spec_files import is_requirement_path

JOURNAL = ".proof-edit/journal.json"
"""Exists while an edit is half applied."""
INTERRUPTED = "an edit was interrupted, so some files may be old and some new"


def is_half_edited(root: Path) -> bool:
    return os.path.lexists(root / JOURNAL)


@fact
def all_faults(project: Project) -> list[Fault]:
    faults = [*project.faults, *_strays(project), *map(Fault.of, waiver_file(project)[1])]
    if is_half_edited(project.root):
        faults.append(Fault(INTERRUPTED, (Location(JOURNAL),), "Run `proof recover`."))
    return sorted(faults, key=lambda fault: (fault.locations[0].path, fault.locations[0].line))


def _strays(project: Project) -> list[Fault]:
    known = {r.path for r in project.requirements.values()}
    known.update(place.path for fault in project.faults for place in fault.locations)
    strays = [path for path in project.files if path not in known and is_requirement_path(path)]
    if not strays:
        return []
    is_excluded = glob_matcher((*project.config.exclude, "/.proof/"))
    # A spec path may be a symlink to the folder that git lists.
    read = {os.path.realpath(project.root / path) for path in known}
    cause = "is a requirement file outside every spec path, so it is not audited"
    fix = "Move it, add its folder to `specs`, or list it in `lint.exclude`."
    return [
        Fault(cause, (Location(path),), fix)
        for path in strays
        if not is_excluded(path) and os.path.realpath(project.root / path) not in read
    ]
