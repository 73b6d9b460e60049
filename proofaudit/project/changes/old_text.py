"""Finds the text that was reviewed, to show how it differs from today's.

A version is shown only if it has the recorded fingerprint, so a diff is never a guess.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.reviews.difference import field_changes, field_diff, line_diff
from proofaudit.model.reviews.fingerprint import digest_of, fingerprint
from proofaudit.model.reviews.review import Cause, How, Suspect, Target
from proofaudit.project.code.source_files import with_test_macros
from proofaudit.project.project import MAX_TEXT_BYTES, Project
from proofaudit.project.snapshot import snapshot
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.text import read_bytes, split_lines
from proofaudit.readers.source.symbol_table import combined_digest, read_symbols, source_text
from proofaudit.readers.specs.requirement_file import parse_requirement
from proofaudit.readers.specs.spec_files import is_requirement_path, stem_of
from proofaudit.readers.stored.review_records import FOLDER, record_path
from proofaudit.readers.stored.signoffs import APPROVALS

Version = tuple[str | Target, str]
"""An id or linked code, and the fingerprint that it had."""
Diffs = Mapping[Version, list[str]]

_COMMITS_A_RECORD = 5


def version_of(cause: Cause) -> Version:
    return cause.about, cause.old


# Implements: SW-REQ-133
def diffs_from_git(
    project: Project, suspects: Sequence[Suspect], records: Mapping[str, str] | None = None
) -> Diffs:
    """Looks in HEAD, in the commit that a record names, and in those that changed the record.

    `records` gives its path by id, where that is not the review's.
    """
    diffs: dict[Version, list[str]] = {}
    git = project.git
    if git is None or not suspects:
        return diffs
    with suppress(GitError):
        history = _record_history(git)
        commits: defaultdict[Version, dict[str, None]] = defaultdict(lambda: {"HEAD": None})
        for suspect in suspects:
            named = suspect.reviewed.commit if suspect.reviewed else None
            places = [
                *history.get((records or {}).get(suspect.id) or record_path(suspect.id), ()),
                *filter(None, [named]),
            ]
            for version in _changed([suspect]):
                commits[version].update(dict.fromkeys(places))
        foreign = {v: commits.pop(v) for v in list(commits) if _is_foreign(project, v[0])}
        diffs |= _from_snapshots(project, foreign)
        # Most changes are not committed yet, so HEAD goes first and alone.
        for chosen in (slice(1), slice(1, None)):
            wanted = [(v, c) for v in commits if v not in diffs for c in list(commits[v])[chosen]]
            diffs |= _compare(project, _contents(project, git, wanted))
    return diffs


def diffs_from_base(project: Project, base: Project, suspects: Sequence[Suspect]) -> Diffs:
    def content(about: Target) -> bytes:
        with suppress(InputError):
            holder, own = base.holder_of(about.path)
            return read_bytes(holder.root, own, MAX_TEXT_BYTES)
        return b""

    versions = _changed(suspects)
    code = [(v, content(v[0])) for v in versions if isinstance(v[0], Target)]
    return _compare(project, code) | _compare_items(project, base, versions)


def _is_foreign(project: Project, about: str | Target) -> bool:
    return isinstance(about, str) and project.items[about].is_foreign


def _from_snapshots(project: Project, commits: Mapping[Version, Iterable[str]]) -> Diffs:
    """Another tool's item cannot be read from one file alone."""
    diffs: dict[Version, list[str]] = {}
    for commit in dict.fromkeys(commit for names in commits.values() for commit in names):
        if wanted := [v for v, names in commits.items() if v not in diffs and commit in names]:
            with suppress(ProofError), snapshot(project, commit, specs_only=True) as base:
                diffs |= _compare_items(project, base, wanted) if base else {}
    return diffs


def _compare_items(
    project: Project, base: Project, versions: Iterable[Version]
) -> dict[Version, list[str]]:
    return {
        (about, old): field_diff(field_changes(then.data, project.items[about].data))
        for about, old in versions
        if isinstance(about, str) and (then := base.items.get(about))
        if fingerprint(then.data) == old
    }


def _changed(suspects: Iterable[Suspect]) -> list[Version]:
    causes = (cause for suspect in suspects for cause in suspect.causes)
    return list(dict.fromkeys(version_of(cause) for cause in causes if cause.how is How.CHANGED))


def _record_history(git: Git) -> dict[str, list[str]]:
    """The last few commits that changed each record."""
    options = ("-z", "--format=%H", "--name-only", "--no-renames", "--relative")
    history: defaultdict[str, list[str]] = defaultdict(list)
    commit = ""
    for word in os.fsdecode(git.run("log", *options, "HEAD", "--", FOLDER, APPROVALS)).split("\0"):
        name = word.strip("\n")
        if "/" not in name:
            commit = name
        elif len(history[name]) < _COMMITS_A_RECORD:
            history[name].append(commit)
    return history


def _contents(
    project: Project, git: Git, wanted: Sequence[tuple[Version, str]]
) -> Iterator[tuple[Version, bytes]]:
    """Listing a tree once is linear; naming each file as COMMIT:PATH searches it every time."""
    paths = [_path(project, version[0]) for version, _ in wanted]
    trees: dict[str, dict[str, str]] = {}
    for commit in {commit for _, commit in wanted}:
        # A rebase or a shallow clone may have lost it.
        with suppress(GitError):
            tree = git.tree(commit)
            trees[commit] = {
                stem_of(p): x for p, x in tree.items() if is_requirement_path(p)
            } | tree
    found: dict[tuple[Version, str], None] = {}
    for (version, commit), path in zip(wanted, paths, strict=True):
        tree = trees.get(commit, {})
        blob = tree.get(path) or (tree.get(version[0]) if isinstance(version[0], str) else None)
        if blob:
            found[version, blob] = None
    blobs = list({blob for _, blob in found})
    contents = dict(zip(blobs, git.blobs(blobs), strict=True))
    return ((version, contents[blob] or b"") for version, blob in found)


def _path(project: Project, about: str | Target) -> str:
    return about.path if isinstance(about, Target) else project.items[about].path


def _compare(
    project: Project, candidates: Iterable[tuple[Version, bytes]]
) -> dict[Version, list[str]]:
    texts: list[tuple[str, str, bytes]] = []
    code: defaultdict[tuple[str, bytes], list[tuple[Target, str]]] = defaultdict(list)
    for (about, old), content in candidates:
        if isinstance(about, Target):
            code[about.path, content].append((about, old))
        else:
            texts.append((about, old, content))
    diffs: dict[Version, list[str]] = {}
    files = [(_path(project, identifier), content) for identifier, _, content in texts]
    parsed = project.cache.map(parse_requirement, files, "Reading old requirements")
    for (identifier, old, _), (data, _, _) in zip(texts, parsed, strict=True):
        if data and fingerprint(data) == old:
            now = project.items[identifier].data
            diffs[identifier, old] = field_diff(field_changes(data, now))
    for (path, content), versions in code.items():
        with suppress(InputError):
            then = _Source(project, path, content)
            today = _Source(project, path, read_bytes(project.root, path, MAX_TEXT_BYTES))
            for target, old in versions:
                if old in then.fingerprints(target.symbol):
                    lines = line_diff(then.lines(target.symbol), today.lines(target.symbol))
                    diffs[target, old] = lines
    return diffs


class _Source:
    """One version of a source file, by symbol."""

    def __init__(self, project: Project, path: str, content: bytes) -> None:
        [table] = project.cache.map(with_test_macros(project, read_symbols), [(path, content)])
        self._lines = split_lines(source_text(path, content) or "")
        self._whole = [(1, len(self._lines), table.digest)]
        self._text_digest = table.text_digest
        self._spans: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for symbol, digest in zip(table.symbols, table.digests, strict=True):
            self._spans[symbol.name].append((symbol.start_line, symbol.end_line, digest))

    def fingerprints(self, symbol: str) -> set[str]:
        """Of each overload of a name, and of all of them."""
        digests = [digest for _, _, digest in self._spans.get(symbol, self._whole)]
        whole = digest_of(sorted(set(digests))), combined_digest(digests), self._text_digest
        return {*digests, *whole}

    def lines(self, symbol: str) -> list[str]:
        spans = self._spans.get(symbol, self._whole)
        return [line for first, last, _ in spans for line in self._lines[first - 1 : last]]
