"""Finding and reading a project's test reports."""

import glob
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.errors import InputError
from proofaudit.project.project import Project, fact
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.test_reports.formats import MAX_REPORT_BYTES, read_report


class Shortfall(NamedTuple):
    """A report whose totals count more failures than its cases show."""

    report: str
    failures: int
    suites: list[tuple[tuple[str, ...], bool]]
    """The titles of each suite that may be a test, and whether a case in it failed."""


@dataclass(frozen=True, slots=True)
class Reports:
    paths: tuple[str, ...]
    absent: tuple[str, ...]
    """Paths and globs of proof.yaml that lead to no file."""
    cases: tuple[ReportedCase, ...]
    shortfalls: tuple[Shortfall, ...]


@fact
def read_reports(project: Project) -> Reports:
    """Raises InputError for a faulty report, and for an absent one that the user asked for."""
    paths: dict[str, None] = {}
    absent = []
    for pattern in project.test_reports or _configured(project):
        found = _expand(project.root, pattern)
        if not found and project.test_reports:
            raise InputError(_shown(project.root, pattern), None, "there is no such test report")
        if not found:
            absent.append(pattern)
        paths.update(dict.fromkeys(_shown(project.root, path) for path in found))
    cases, shortfalls = [], []
    for path in paths:
        content = read_bytes(project.root, path, MAX_REPORT_BYTES)
        (read,) = project.cache.map(read_report, [(path, content)], "Reading test reports")
        if "cause" in read:
            raise InputError(path, read["line"], read["cause"])
        cases += [
            ReportedCase(name, classname, tuple(suites), file, Outcome(outcome), message, path)
            for name, classname, suites, file, outcome, message in read["cases"]
        ]
        if read.get("unshown"):
            suites = [(tuple(titles), has_failure) for titles, has_failure in read["suites"]]
            shortfalls.append(Shortfall(path, read["unshown"], suites))
    return Reports(tuple(paths), tuple(absent), tuple(cases), tuple(shortfalls))


def _configured(project: Project) -> list[str]:
    value = project.options("test_results").get("report_path") or []
    patterns = value if isinstance(value, list) else [value]
    if not all(isinstance(pattern, str | None) for pattern in patterns):
        keys = ("checks", "test_results", "report_path")
        raise project.config_error(keys, "must be a path, or a list of paths and globs")
    return [pattern.strip() for pattern in patterns if pattern and pattern.strip()]


def _expand(root: Path, pattern: str) -> list[str]:
    if os.path.isdir(root / pattern):
        pattern = os.path.join(glob.escape(pattern), "*.xml")
    elif os.path.lexists(root / pattern):
        return [pattern]
    return sorted(glob.glob(pattern, root_dir=root, recursive=True))


def _shown(root: Path, path: str) -> str:
    """Relative to the root, if it lies inside."""
    full = Path(os.path.normpath(root / path))
    return (full.relative_to(root) if full.is_relative_to(root) else full).as_posix()
