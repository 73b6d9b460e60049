"""Finding and reading a project's test reports."""

import glob
import os
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.project.project import Project, fact
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.test_reports.report_format import (
    MAX_REPORT_BYTES,
    ReportReading,
    read_report,
)

_IN_A_FOLDER = ("*.xml", "*.trx", "*.tap")


class Reports(Struct, frozen=True):
    readings: Mapping[str, ReportReading]
    """By path."""
    absent: tuple[str, ...]
    """Paths and globs of proof.yaml that lead to no file."""
    empty: tuple[str, ...]
    """Reports with no case, unless their glob or folder also leads to one that has some."""


@fact
def read_reports(project: Project) -> Reports:
    """Raises InputError for a faulty report, and for an absent one that the user asked for."""
    readings: dict[str, ReportReading] = {}
    absent, empty = [], []
    for pattern in project.test_reports or _configured(project):
        paths = [_shown(project.root, path) for path in _expand(project.root, pattern)]
        if not paths and project.test_reports:
            raise InputError(_shown(project.root, pattern), None, "there is no such test report")
        if not paths:
            absent.append(pattern)
        for path in paths:
            if path not in readings:
                file = path, read_bytes(project.root, path, MAX_REPORT_BYTES)
                [readings[path]] = project.cache.map(read_report, [file], "Reading test reports")
        if not any(readings[path].cases for path in paths):
            empty += paths
    return Reports(readings, tuple(absent), tuple(dict.fromkeys(empty)))


def _configured(project: Project) -> list[str]:
    value = project.options("test_results").get("report_path") or []
    patterns = value if isinstance(value, list) else [value]
    if not all(isinstance(pattern, str | None) for pattern in patterns):
        keys = ("checks", "test_results", "report_path")
        raise project.config_error(keys, "must be a path, or a list of paths and globs")
    return [pattern.strip() for pattern in patterns if pattern and pattern.strip()]


def _expand(root: Path, pattern: str) -> list[str]:
    patterns = [pattern]
    if os.path.isdir(root / pattern):
        patterns = [os.path.join(glob.escape(pattern), name) for name in _IN_A_FOLDER]
    elif os.path.lexists(root / pattern):
        return patterns
    return sorted(x for each in patterns for x in glob.glob(each, root_dir=root, recursive=True))


def _shown(root: Path, path: str) -> str:
    """Relative to the root, if it lies inside."""
    full = Path(os.path.normpath(root / path))
    return (full.relative_to(root) if full.is_relative_to(root) else full).as_posix()
