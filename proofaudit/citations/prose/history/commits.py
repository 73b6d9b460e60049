"""What git knows of the past of some files, asked in batches."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from proofaudit.readers.git.repository import Git
from proofaudit.readers.io.cache import Cache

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


class History:
    def __init__(self, git: Git, head: str, cache: Cache) -> None:
        self.git = git
        self.head = head
        # Deepening a shallow clone changes the answers, but not the commit that they are kept by.
        self._cache = Cache() if git.shallow else cache

    def remembered(
        self, topic: str, names: Iterable[str], work: Callable[[list[str]], Mapping[str, Any]]
    ) -> dict[str, Any]:
        """`work`'s answer for each name that it can answer. A name pins all that it depends on."""
        wanted = list(dict.fromkeys(names))
        topic = f"citations.{topic}:{self.git.prefix}"
        known = self._cache.recall(topic, wanted)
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

        found = self.remembered("path", (f"{self.head}:{path}" for path in paths), follow)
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
