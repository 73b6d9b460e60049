"""What git knows of the past of some files, asked in batches."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import msgspec

from proofaudit.citations.prose.parsing.cited_files import MAX_FILE_BYTES, CitedFile, source_of
from proofaudit.model.errors import InputError
from proofaudit.readers.git.repository import Git
from proofaudit.readers.io.cache import Cache

T = TypeVar("T")

_MOST_PATHSPECS = 20
_RENAME_SIMILARITY = 0.5
_MOST_RENAMES_IN_A_ROW = 50


class PathChange(NamedTuple):
    """A commit in which a file differs from every parent. A blob is None where there is no file."""

    order: int
    """Larger for older commits; a commit comes before its ancestors."""
    commit: str
    path: str
    blob: str | None
    before: tuple[str, ...]


class CommitStep(NamedTuple):
    parent: str
    changed: list[str]
    """The files of the first parent that the commit edited or removed."""


class History:
    def __init__(self, git: Git, head: str, cache: Cache) -> None:
        self.git = git
        self.head = head
        # Deepening a shallow clone changes the answers, but not the commit that they are kept by.
        self._cache = Cache() if git.shallow else cache

    def remembered(
        self,
        topic: str,
        kind: "type[T] | Any",
        names: Iterable[str],
        work: Callable[[list[str]], Mapping[str, T]],
    ) -> dict[str, T]:
        """`work`'s answer for each name that it can answer. A name pins all that it depends on."""
        wanted = list(dict.fromkeys(names))
        topic = f"citations.{topic}:{self.git.prefix}"
        stored = self._cache.recall(topic, wanted)
        known: dict[str, T] = {name: msgspec.convert(row, kind) for name, row in stored.items()}
        if missing := [name for name in wanted if name not in known]:
            fresh = work(missing)
            self._cache.remember(topic, fresh)
            known.update(fresh)
        return known

    @cached_property
    def committed(self) -> dict[str, str]:
        """The blob of each path at HEAD."""
        return self.git.tree(self.head)

    @cached_property
    def cut_off(self) -> frozenset[str]:
        """The commits where a shallow clone ends, which seem to add every file."""
        if not self.git.shallow:
            return frozenset()
        return frozenset(self.git.run("rev-list", "--max-parents=0", self.head).decode().split())

    def read(self, files: Sequence[tuple[str, str]]) -> list[CitedFile | None]:
        """Each commit's version of a path, if it has a readable one."""
        blobs = self.git.blobs([f"{commit}:./{path}" for commit, path in files]) if files else []
        return [_readable(path, blob) for (_, path), blob in zip(files, blobs, strict=True)]

    def steps(self, commits: Collection[str]) -> dict[str, CommitStep]:
        def compare(wanted: list[str]) -> dict[str, CommitStep]:
            request = "".join(f"{commit}\n" for commit in wanted).encode()
            rows = self.git.run("rev-list", "--no-walk", "--parents", "--stdin", stdin=request)
            pairs = [row.split()[:2] for row in rows.decode().splitlines()]
            found = {pair[0]: CommitStep(pair[-1], []) for pair in pairs}
            request = "".join(f"{' '.join(pair)}\n" for pair in pairs).encode()
            changes = self._diff_tree(request, "--no-renames", "--diff-filter=MD", "--", ".")
            for commit, _, (path,) in changes:
                found[commit].changed.append(path)
            return found

        return self.remembered("step", CommitStep, sorted(commits), compare)

    def changes(self, paths: Collection[str]) -> dict[str, list[PathChange]]:
        """Newest first. Every branch is walked, so one path's answer never depends on the rest."""
        found: dict[str, list[PathChange]] = defaultdict(list)
        if not paths:
            return found
        specs = ["--", *_pathspecs(paths)]
        commits = self.git.run("rev-list", "--topo-order", "--full-history", self.head, *specs)
        rows = self._diff_tree(commits, "-c", "--root", "--no-renames", *specs)
        for order, (commit, blobs, (path,)) in enumerate(rows):
            if path in paths:
                *before, after = (blob if blob.strip("0") else None for blob in blobs)
                found[path].append(
                    PathChange(order, commit, path, after, tuple(filter(None, before)))
                )
        return found

    def renames(self, commits: Collection[str]) -> list[tuple[str, str, str, str]]:
        """The commit, old path, old blob and new path of each file that `commits` renamed."""
        if not commits:
            return []
        request = "".join(f"{commit}\n" for commit in sorted(commits)).encode()
        rows = self._diff_tree(request, "-m", "-M", "-l2000", "--diff-filter=R", "--", ".")
        return [(commit, old, blobs[0], new) for commit, blobs, (old, new) in rows]

    def _diff_tree(
        self, commits: bytes, *options: str
    ) -> Iterator[tuple[str, list[str], list[str]]]:
        arguments = ("diff-tree", "--stdin", "-r", "--raw", "-z", "--no-abbrev", *options)
        fields = iter(os.fsdecode(self.git.run(*arguments, stdin=commits)).split("\0"))
        commit = ""
        for field in fields:
            if not field.startswith(":"):
                commit = field
                continue
            words = field.split()
            count = 2 if words[-1].startswith("R") and not field.startswith("::") else 1
            paths = [next(fields).removeprefix(self.git.prefix) for _ in range(count)]
            yield commit, words[len(words) // 2 : -1], paths

    def paths_at_head(self, paths: Iterable[str]) -> dict[str, str | None]:
        """Where renames have taken each past path. None for a file that was deleted."""

        def follow(names: list[str]) -> dict[str, str | None]:
            now: dict[str, str | None] = {name: name.partition(":")[2] for name in names}
            for _ in range(_MOST_RENAMES_IN_A_ROW):
                gone = {path for path in now.values() if path and path not in self.committed}
                if not gone:
                    break
                deletions = {
                    path: next((change.commit for change in changes if not change.blob), "")
                    for path, changes in self.changes(gone).items()
                }
                renames = self.renames(set(filter(None, deletions.values())))
                to = {old: new for commit, old, _, new in renames if deletions.get(old) == commit}
                now = {name: to.get(path) if path in gone else path for name, path in now.items()}
            return {name: path if path in self.committed else None for name, path in now.items()}

        found = self.remembered(
            "path", str | None, (f"{self.head}:{path}" for path in paths), follow
        )
        return {name.partition(":")[2]: path for name, path in found.items()}

    def uncommitted_renames(
        self, gone: Sequence[str], added: Mapping[str, bytes]
    ) -> dict[str, str]:
        """For each path of HEAD that is gone, the one new file that is most like it."""
        if not gone or not added:
            return {}
        holders = defaultdict(list)
        sizes = {}
        for path, content in added.items():
            sizes[path] = len(lines := _distinct_lines(content))
            for line in lines:
                holders[line].append(path)
        renames = {}
        for old, blob in zip(gone, self.git.blobs([self.committed[p] for p in gone]), strict=True):
            lines = _distinct_lines(blob or b"")
            shared = Counter(path for line in lines for path in holders.get(line, ()))
            scores = {path: n / max(len(lines), sizes[path]) for path, n in shared.items()}
            best = max(scores.values(), default=0)
            likeliest = [path for path, score in scores.items() if score == best]
            if best >= _RENAME_SIMILARITY and len(likeliest) == 1:
                renames[old] = likeliest[0]
        return renames


def _readable(path: str, blob: bytes | None) -> CitedFile | None:
    try:
        return source_of(path, blob) if blob is not None and len(blob) <= MAX_FILE_BYTES else None
    except InputError:
        return None


def _pathspecs(paths: Collection[str]) -> list[str]:
    """Git tries every pathspec on every entry, so many files are asked for by their folders."""
    specs = set(paths)
    while len(specs) > _MOST_PATHSPECS:
        specs = {spec.rpartition("/")[0] or spec for spec in specs}
        if len(specs) > _MOST_PATHSPECS and not any("/" in spec for spec in specs):
            return ["."]
    return sorted(specs)


def _distinct_lines(content: bytes) -> set[bytes]:
    return {line.strip() for line in content.split(b"\n")} - {b""}
