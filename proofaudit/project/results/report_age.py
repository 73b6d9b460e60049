"""Which files changed after a report was made.

A file's own time says little, since a checkout makes every file new. So a file that is newer than
a report has changed only if git shows that its code was different then.
"""

import functools
import math
import os
import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from proofaudit.model.errors import InputError
from proofaudit.project.code.links import code_links
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.project import Project
from proofaudit.readers.git.repository import GitError
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.source.symbol_table import FileSymbols, read_symbols
from proofaudit.readers.test_reports.report_format import MAX_REPORT_BYTES, ReportReading

# Reports and commits give whole seconds.
_SLACK = 1.0
_POINTER = b"version https://git-lfs."
_TO_COMMIT_A_REPORT = 24 * 3600


class ReportAge:
    def __init__(
        self, project: Project, readings: Mapping[str, ReportReading], paths: Collection[str] = ()
    ) -> None:
        """`paths` are the files that will be asked about; by default, those with links."""
        self._project, self._readings, self._paths = project, readings, paths
        self._written = functools.cache(self._time_of)
        self._ran = functools.cache(self._time_of_run)
        self._tree = functools.cache(self._files_at)
        self._blobs_at = functools.cache(self._read_blobs)
        self._commit_by = functools.cache(self._last_commit_by)
        self._differs = functools.cache(self._differs_from)

    # Implements: SW-REQ-602
    def has_changed(self, path: str, report: str) -> bool:
        ran = self._ran(report)
        if self._written(path) <= ran + _SLACK or not os.path.isfile(self._project.root / path):
            return False
        if path not in self._tree("HEAD"):
            return self._oldest_file <= ran
        if self._differs("HEAD", path):
            return True
        if ran + _SLACK < self._committed.get(path, 0) <= time.time() + _SLACK:
            return self._differs(self._commit_by(int(ran)), path)
        # A pull or another branch can bring commits that are older than the report.
        made = self._written(report)
        if self._written(path) > made + _SLACK and self._was_made_here(report):
            then = f"HEAD@{{{math.ceil(made)}}}"
            return bool(self._tree(then)) and self._differs(then, path)
        return False

    def _time_of(self, path: str) -> float:
        try:
            return os.stat(self._project.root / path).st_mtime
        except OSError:
            return 0

    def _time_of_run(self, report: str) -> float:
        ran = min(self._written(report), (self._readings[report].ran_by or math.inf) + _SLACK)
        # A checkout writes a committed report too, and it was committed with what it tested.
        if committed := self._committed_reports.get(report):
            is_recent = ran > committed - _TO_COMMIT_A_REPORT
            return committed if is_recent else ran
        return ran

    def _was_made_here(self, report: str) -> bool:
        """Unpacking a report with its old time leaves a newer time of change."""
        info = os.stat(self._project.root / report)
        return info.st_ctime - info.st_mtime < _SLACK and report not in self._committed_reports

    @functools.cached_property
    def _oldest_file(self) -> float:
        """If even that is newer than a report, all were copied, and their times say nothing."""
        others = (path for path in self._project.files if path not in self._readings)
        return min(map(self._written, others), default=math.inf)

    @functools.cached_property
    def _committed(self) -> dict[str, int]:
        return self._commit_times(f"--since={int(min(map(self._ran, self._readings)))} +0000")

    @functools.cached_property
    def _committed_reports(self) -> dict[str, int]:
        git, listed = self._project.git, set(self._project.files)
        paths = [x for x in self._readings if x in listed and x in self._tree("HEAD")]
        with suppress(GitError, InputError):
            blobs = git.blobs([self._tree("HEAD")[x] for x in paths]) if git and paths else []
            now = (read_bytes(self._project.root, x, MAX_REPORT_BYTES) for x in paths)
            same = [x for x, old, new in zip(paths, blobs, now, strict=True) if old == new]
            return self._commit_times("--", *same) if same else {}
        return {}

    def _commit_times(self, *limits: str) -> dict[str, int]:
        """When each file was last committed. A merge changes nothing by itself."""
        times: dict[str, int] = {}
        options = ("-z", "--format=/%ct", "--name-only", "--no-renames", "--relative", "--root")
        moment = 0
        for word in self._ask("log", *options, "HEAD", *limits).split("\0"):
            if word.strip("\n").startswith("/"):
                moment = int(word.strip("\n/"))
            else:
                times.setdefault(word.strip("\n"), moment)
        return times

    def _last_commit_by(self, moment: int) -> str:
        return self._ask("rev-list", "-1", f"--before={moment} +0000", "HEAD").strip()

    def _files_at(self, revision: str) -> dict[str, str]:
        git = self._project.git
        with suppress(GitError):
            return git.tree(revision) if git and revision else {}
        return {}

    def _read_blobs(self, revision: str) -> dict[str, bytes | None]:
        """Those of all files at once, since each call of git takes a process."""
        git, tree = self._project.git, self._tree(revision)
        paths = self._paths or [link.path for link in code_links(self._project).all()]
        blobs = list({tree[path] for path in paths if path in tree})
        with suppress(GitError):
            return dict(zip(blobs, git.blobs(blobs), strict=True)) if git else {}
        return {}

    def _differs_from(self, revision: str, path: str) -> bool:
        """In its code: comments, blank lines and line ends do not count."""
        blob = self._tree(revision).get(path)
        if blob is None:
            return True
        old = self._blobs_at(revision).get(blob)
        # Git stores only a pointer to a large file.
        if old is None or old.startswith(_POINTER):
            return old is None
        with suppress(InputError):
            if old == read_bytes(self._project.root, path, len(old)):
                return False
        now = symbols_of(self._project, [path])[path]
        [then] = self._project.cache.map(read_symbols, [(path, old)])
        return not isinstance(now, FileSymbols) or then.digest != now.digest

    def _ask(self, *arguments: str) -> str:
        with suppress(GitError):
            return os.fsdecode(self._project.git.run(*arguments)) if self._project.git else ""
        return ""
