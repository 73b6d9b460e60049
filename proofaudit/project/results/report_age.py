"""Which files changed after a report was made.

A file's own time says little, since a checkout makes every file new. So a file that is newer than
a report has changed only if git shows that its code was different then.
"""

import functools
import math
import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.project.code.links import code_links
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.project import Project
from proofaudit.readers.git.repository import GitError
from proofaudit.readers.io.text import is_lfs_pointer, read_bytes
from proofaudit.readers.source.symbol_table import FileSymbols, read_symbols
from proofaudit.readers.test_reports.report_format import MAX_REPORT_BYTES, ReportReading

# Reports and commits give whole seconds.
_SLACK = 1.0
_TO_COMMIT_A_REPORT = 24 * 3600
_EACH_PARENT = "-m"


class _Commit(NamedTuple):
    commit: str
    time: int


class ReportAge:
    def __init__(
        self, project: Project, readings: Mapping[str, ReportReading], paths: Collection[str] = ()
    ) -> None:
        """`paths` are the files that will be asked about; by default, those with links."""
        self._project, self._readings, self._paths = project, readings, paths
        self._written = functools.cache(self._time_of)
        self._ran = functools.cache(self._time_of_run)
        self._touched = functools.cache(self._time_of_change)
        self._tree = functools.cache(self._files_at)
        self._blobs_at = functools.cache(self._read_blobs)
        self._commits_by = functools.cache(self._last_commits_by)
        self._put_aside = functools.cache(self._put_aside_since)
        self._differs = functools.cache(self._differs_from)

    # Implements: SW-REQ-602, SW-REQ-840
    def has_changed(self, path: str, report: str) -> bool:
        ran = self._ran(report)
        made, is_local = self._written(report), self._was_made_here(report)
        # `mv` and `cp -p` put a file in place with its old time.
        is_replaced = is_local and self._touched(path) > made + _SLACK
        is_newer = is_replaced or self._written(path) > ran + _SLACK
        if not is_newer or not os.path.isfile(self._project.root / path):
            return False
        if path not in self._tree("HEAD"):
            return self._oldest_file <= ran
        if self._differs("HEAD", path):
            return True
        if report in self._committed_reports and ran == self._committed_reports[report].time:
            return self._differs(self._committed_reports[report].commit, path)
        if is_replaced:
            # A pull or another branch can bring commits that are older than the report.
            then = f"HEAD@{{{math.ceil(made)}}}"
            aside = self._put_aside(math.ceil(made)).get(path, ())
            if any(self._differs(x, path) for x in (then, *aside) if self._tree(x)):
                return True
            if self._tree(then) and made <= ran + _SLACK and self._oldest_file <= ran:
                return False
        committed = self._committed.get(path)
        if committed and ran + _SLACK < committed.time <= time.time() + _SLACK:
            return any(self._differs(x, path) for x in self._commits_by(int(ran)))
        return False

    def _time_of_change(self, path: str) -> float:
        """Unlike the time of writing, no tool can set this one back."""
        try:
            info = os.stat(self._project.root / path)
        except OSError:
            return 0
        return max(info.st_ctime, info.st_mtime)

    def _time_of(self, path: str) -> float:
        try:
            return os.stat(self._project.root / path).st_mtime
        except OSError:
            return 0

    def _time_of_run(self, report: str) -> float:
        ran = min(self._written(report), (self._readings[report].ran_by or math.inf) + _SLACK)
        # A checkout writes a committed report too, and it was committed with what it tested.
        if committed := self._committed_reports.get(report):
            is_recent = ran > committed.time - _TO_COMMIT_A_REPORT
            return committed.time if is_recent else ran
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
    def _committed(self) -> dict[str, _Commit]:
        """A merge counts, since it brings each side what the other had, however old that is."""
        since = f"--since={int(min(map(self._ran, self._readings)))} +0000"
        return self._last_commits(_EACH_PARENT, since, "HEAD")

    @functools.cached_property
    def _committed_reports(self) -> dict[str, _Commit]:
        git, listed = self._project.git, set(self._project.files)
        paths = [x for x in self._readings if x in listed and x in self._tree("HEAD")]
        with suppress(GitError, InputError):
            blobs = git.blobs([self._tree("HEAD")[x] for x in paths]) if git and paths else []
            now = (read_bytes(self._project.root, x, MAX_REPORT_BYTES) for x in paths)
            same = [x for x, old, new in zip(paths, blobs, now, strict=True) if old == new]
            return self._last_commits("HEAD", "--", *same) if same else {}
        return {}

    def _last_commits(self, *limits: str) -> dict[str, _Commit]:
        """The one in which each file last changed."""
        found: dict[str, _Commit] = {}
        for path, commit in self._log(*limits):
            found.setdefault(path, commit)
        return found

    def _log(self, *limits: str) -> Iterator[tuple[str, _Commit]]:
        """Each commit with each file that it changes, the newest first."""
        options = ("-z", "--format=/%H %ct", "--name-only", "--no-renames", "--relative", "--root")
        commit = _Commit("", 0)
        for word in self._ask("log", *options, *limits).split("\0"):
            if word.strip("\n").startswith("/"):
                name, moment = word.strip("\n/").split()
                commit = _Commit(name, int(moment))
            else:
                yield word.strip("\n"), commit

    def _last_commits_by(self, moment: int) -> list[str]:
        """The newest of each line of history that has been merged since. Any may be what ran."""
        lines = self._ask("rev-list", "--boundary", f"--since={moment + 1} +0000", "HEAD").split()
        tips = [line[1:] for line in lines if line.startswith("-")]
        return (self._ask("merge-base", "--independent", *tips).split() if tips else []) or [""]

    def _put_aside_since(self, moment: int) -> dict[str, list[str]]:
        """By file, the stashes and commits that took an edit from this checkout.

        The edit may be what the tests ran on, also where HEAD has lost it again.
        """
        walks = (("--grep-reflog=^commit", "HEAD"), ("refs/stash",))
        limits = ("--walk-reflogs", _EACH_PARENT, f"--since={moment} +0000")
        found = defaultdict(list)
        for walk in walks:
            for path, commit in self._log(*limits, *walk, "--"):
                found[path].append(commit.commit)
        return found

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
        if old is None or is_lfs_pointer(old):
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
