"""Where git says that the cited lines went since each citation was written."""

import functools
import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from proofaudit.citations.prose.history.baselines import weigh_baselines
from proofaudit.citations.prose.history.commits import History
from proofaudit.citations.prose.history.fate import Fate, Landing
from proofaudit.citations.prose.history.origins import UNCOMMITTED, CitationOrigin, Question
from proofaudit.citations.prose.parsing.cited_files import (
    CitedFile,
    CitedFiles,
    Listing,
    source_of,
)
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.result import Drift, Span

SHALLOW = (
    "this clone is shallow. Run `git fetch --unshallow` (in GitHub Actions, set fetch-depth: 0)"
)
UNCLEAR = "their history does not show when they were written"
NOT_THERE = "the cited lines were not there when the citation was committed"
BOTH_UNCOMMITTED = "neither they nor the changes to the cited lines are committed"

_BLOBS_AT_ONCE = 200
_WORD = re.compile(r"\w+")


class _Range(NamedTuple):
    """Lines of a file of a commit, to be found in `target`."""

    commit: str
    path: str
    start_line: int
    end_line: int
    target: CitedFile


class Tracker:
    def __init__(self, history: History, sources: CitedFiles) -> None:
        self.history = history
        self.sources = sources
        self._digest = functools.cache(lambda content: hashlib.sha256(content).hexdigest())

    def fates(self, questions: Sequence[Question], mentions: Sequence[Mention]) -> list[Fate]:
        head = self.history.head
        fates = self._follow(
            [
                Question(origin._replace(commit=head), source)
                if origin.commit == UNCOMMITTED
                else Question(origin, source)
                for origin, source in questions
            ]
        )
        uncommitted = {i for i, q in enumerate(questions) if q.origin.commit == UNCOMMITTED}
        at_head = {index: fates[index] for index in uncommitted}
        for index in uncommitted:
            if fates[index].drift is not Drift.UNCHANGED or not questions[index].source:
                fates[index] = Fate(Drift.UNKNOWN, why=BOTH_UNCOMMITTED)
        self._consider_replaced(questions, fates, at_head)
        weigh_baselines(questions, mentions, fates, self.history, self._follow)
        self._consider_rewording(questions, fates)
        return fates

    def meant(self, origins: Sequence[CitationOrigin]) -> list[str | None]:
        """The one path that each name meant when it was written, or failing that at HEAD."""
        asked = [(origin.commit or self.history.head, origin.name) for origin in origins]
        by_name = {f"{commit}:{name!r}": (commit, name) for commit, name in asked}

        def resolve(names: list[str]) -> dict[str, str | None]:
            listing = functools.lru_cache(1)(lambda commit: Listing(self.history.git.tree(commit)))
            found = {n: listing(by_name[n][0]).find(by_name[n][1]) for n in sorted(names)}
            return {name: paths[0] if len(paths) == 1 else None for name, paths in found.items()}

        known = self.history.remembered("meant", str | None, by_name, resolve)
        return [known[f"{commit}:{name!r}"] for commit, name in asked]

    def _consider_replaced(
        self, questions: Sequence[Question], fates: list[Fate], at_head: Mapping[int, Fate]
    ) -> None:
        """The citation that stood there before may say which lines a changed one means."""
        asked = {
            index: Question(
                origin.replaced, source if origin.replaced.name == origin.name else None
            )
            for index, (origin, source) in enumerate(questions)
            if origin.replaced and source
        }
        behind = {}
        for index, fate in zip(asked, self._follow(list(asked.values())), strict=True):
            (origin, source), before = questions[index], asked[index].origin
            if not (source and fate.now and fate.now.path == source.path):
                continue
            cited = Span(source.path, origin.start_line, origin.end_line)
            if fate.now == cited and fate.drift is not Drift.EDITED:
                fates[index] = Fate(Drift.UNCHANGED, cited, commit=fate.commit)
            elif (before.start_line, before.end_line) == (cited.start_line, cited.end_line):
                fates[index] = fate  # Only the path was mended.
            elif index in at_head and at_head[index].drift in (Drift.MOVED, Drift.EDITED):
                behind[index] = before, cited
        # A citation that was put right for HEAD is measured from HEAD, though not yet committed.
        paths = sorted({cited.path for _, cited in behind.values()})
        committed = dict(
            zip(paths, self.history.read([(self.history.head, p) for p in paths]), strict=True)
        )
        known = {i: source for i, (_, cited) in behind.items() if (source := committed[cited.path])}
        then = self._follow([Question(behind[index][0], source) for index, source in known.items()])
        for index, fate in zip(known, then, strict=True):
            if fate.now == behind[index][1]:
                fates[index] = at_head[index]

    def _consider_rewording(self, questions: Sequence[Question], fates: list[Fate]) -> None:
        """A claim that was changed along with the code ("30 s" to "60 s") was checked then."""
        asked = {}
        for index, (origin, source) in enumerate(questions):
            fate, change = fates[index], origin.reworded
            if not (change and source and fate.drift is Drift.EDITED):
                continue
            then: CitedFile | None = source
            if change.commit != UNCOMMITTED:
                then = self.history.read([(change.commit, source.path)])[0]
            old = set(_WORD.findall(fate.was))
            new = set(_WORD.findall(then.text(origin.start_line, origin.end_line) if then else ""))
            is_in_place = fate.now is not None and (
                then is not source or fate.now.start_line == origin.start_line
            )
            if is_in_place and (new - old) & set(change.added):
                if change.commit == UNCOMMITTED:
                    cited = Span(source.path, origin.start_line, origin.end_line)
                    fates[index] = Fate(Drift.UNCHANGED, cited)
                else:
                    asked[index] = Question(origin._replace(commit=change.commit), source)
        for index, fate in zip(asked, self._follow(list(asked.values())), strict=True):
            fates[index] = fate

    def _follow(self, questions: Sequence[Question]) -> list[Fate]:
        unknown = Fate(Drift.UNKNOWN, why=SHALLOW if self.history.git.shallow else UNCLEAR)
        fates = [
            Fate(Drift.UNKNOWN, why=NOT_THERE) if q.origin.commit else unknown for q in questions
        ]
        direct = {
            index: _Range(origin.commit, source.path, origin.start_line, origin.end_line, source)
            for index, (origin, source) in enumerate(questions)
            if origin.commit and source
        }
        found = self._land(direct)
        lost = {i: q for i, q in enumerate(questions) if q.origin.commit and i not in found}
        renamed = self._through_renames(lost)
        found |= self._land(renamed)
        for index, landing in found.items():
            if landing:
                where = renamed.get(index) or direct[index]
                fates[index] = self._fate(questions[index], where, landing)
        return fates

    def _fate(self, question: Question, where: _Range, landing: Landing) -> Fate:
        kind, start, end, was = landing
        now = Span(where.target.path, start, end) if start else None
        then = Span(where.path, where.start_line, where.end_line)
        if kind == "edited":
            return Fate(Drift.EDITED, now, was=was, commit=where.commit, then=then)
        is_named = question.source is not None and question.source.path == where.target.path
        overruns = end == len(where.target.lines) == where.end_line - 1
        stayed = is_named and start == where.start_line and (end == where.end_line or overruns)
        drift = Drift.UNCHANGED if stayed else Drift.MOVED
        return Fate(drift, now, kind == "comments", commit=where.commit, then=then)

    def _land(self, ranges: Mapping[int, _Range]) -> dict[int, Landing | None]:
        """Leaves out files that the commit lacks, and gives None for lines that the file lacked."""
        names = {
            index: f"{r.commit}:{r.start_line}-{r.end_line}:{self._digest(r.target.content)}:"
            f"{r.path}\0{r.target.path}"
            for index, r in ranges.items()
        }
        by_name = {name: ranges[index] for index, name in names.items()}
        compare = functools.partial(self._compare, ranges=by_name)
        known = self.history.remembered("landing", Landing | None, by_name, compare)
        return {index: known[name] for index, name in names.items() if name in known}

    def _compare(self, names: list[str], ranges: Mapping[str, _Range]) -> dict[str, Landing | None]:
        from proofaudit.citations.prose.history.revision import Revision, Version

        by_file = defaultdict(list)
        for name in names:
            by_file[ranges[name].commit, ranges[name].path].append(name)
        files = sorted(by_file, key=lambda file: file[::-1])
        version: Callable[[str, bytes], Version] = functools.lru_cache(32)(
            lambda path, content: Version(path, source_of(path, content).lines)
        )
        revision = functools.lru_cache(32)(Revision)
        answers: dict[str, Landing | None] = {}
        for start in range(0, len(files), _BLOBS_AT_ONCE):
            batch = files[start : start + _BLOBS_AT_ONCE]
            for file, old in zip(batch, self.history.read(batch), strict=True):
                for name in by_file[file] if old else ():
                    _, _, first, last, new = ranges[name]
                    answers[name] = None
                    if old and old.has(first, last := old.last_meant(first, last)):
                        pair = version(old.path, old.content), version(new.path, new.content)
                        landing = revision(*pair).follow(first, last)
                        was = old.text(first, last) if landing.kind == "edited" else ""
                        answers[name] = landing._replace(was=was)
        return answers

    def _through_renames(self, questions: Mapping[int, Question]) -> dict[int, _Range]:
        """For names that meant another path when they were written."""
        origins = {index: question.origin for index, question in questions.items()}
        meant = dict(zip(origins, self.meant(list(origins.values())), strict=True))
        at_head = self.history.paths_at_head(filter(None, meant.values()))
        today = self._uncommitted_renames(set(filter(None, at_head.values())))
        ranges = {}
        for index, origin in origins.items():
            old = meant[index]
            path = at_head.get(old or "")
            if (
                origin.commit
                and old
                and path
                and (path := today.get(path, path)) in self.sources.listing.paths
            ):
                target = self.sources.read(path)
                if isinstance(target, CitedFile):
                    lines = origin.start_line, origin.end_line
                    ranges[index] = _Range(origin.commit, old, *lines, target)
        return ranges

    def _uncommitted_renames(self, paths: set[str]) -> dict[str, str]:
        present = self.sources.listing.paths
        gone = sorted(paths - present)
        if not gone:
            return {}
        endings = tuple({path.rpartition("/")[2].rpartition(".")[2] for path in gone})
        added = {
            path: source.content
            for path in sorted(present - self.history.committed.keys())
            if path.endswith(endings) and isinstance(source := self.sources.read(path), CitedFile)
        }
        return self.history.uncommitted_renames(gone, added)
