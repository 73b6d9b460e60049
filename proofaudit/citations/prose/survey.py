"""All that can be learnt of some documents' citations without judging what they mean."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofaudit.citations.prose.history.commits import History
from proofaudit.citations.prose.history.drift import Question, Tracker
from proofaudit.citations.prose.history.fate import Fate
from proofaudit.citations.prose.history.origins import Document, find_origins
from proofaudit.citations.prose.parsing.cited_files import (
    MAX_FILE_BYTES,
    CitedFile,
    CitedFiles,
    Missing,
    is_plain_word,
)
from proofaudit.citations.prose.parsing.mentions import Mention, might_cite
from proofaudit.citations.prose.parsing.reading import read_mentions
from proofaudit.citations.prose.symbols import Miss, Probe, is_in_sight, probe_symbols
from proofaudit.citations.result import Drift, Unreadable
from proofaudit.model.errors import InputError
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import read_bytes

_NO_GIT = "this is not a git repository, or git is not installed"
_NO_COMMITS = "the repository has no commits"
_OUTSIDE = "they stand in documents outside the root"
_NO_PAST = "the history of their documents is not in this clone"
_CONTRADICTED = "git says that they moved, but the symbols that they name are where they point"
_OVERTAKEN = (
    "the commit that renumbered them moved their lines again. Change the numbers, or if they are "
    "right, reword the sentence"
)
_RIVALS_SHOWN = 20


@dataclass(slots=True, eq=False)
class Reference:
    """A citation, the file that it names, and what became of its lines."""

    document: str
    mention: Mention
    target: CitedFile | Missing
    fate: Fate
    miss: Miss | None = None
    """Set if the symbol that its sentence names is not there."""
    source: CitedFile | None = field(init=False, default=None)
    """The file, if it has the cited lines."""

    def __post_init__(self) -> None:
        lines = self.mention.start_line, self.mention.end_line
        if isinstance(self.target, CitedFile) and self.target.has(*lines):
            self.source = self.target

    @property
    def has_left(self) -> bool:
        """A range that starts where it did, and that only comments resized, has not."""
        now = self.fate.now
        if self.fate.drift is not Drift.MOVED or not now:
            return False
        start = self.source and (self.source.path, self.mention.start_line)
        return not (self.fate.comments_only and start == (now.path, now.start_line))


@dataclass(slots=True)
class CitationSurvey:
    references: list[Reference] = field(default_factory=list)
    documents: dict[str, Document] = field(default_factory=dict)
    """Those that hold citations."""
    unreadable: list[Unreadable] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    sources: CitedFiles | None = None


def survey(
    root: Path,
    documents: Iterable[str],
    git: Git | None,
    cache: Cache,
    files: Iterable[str] | None = None,
) -> CitationSurvey:
    """`documents` are paths from `root`. Pass `files` if `root` has been listed already."""
    found = CitationSurvey()
    citing = _read(root, documents, cache, found)
    if not citing:
        return found
    found.sources = sources = CitedFiles(root, list_files(root, git) if files is None else files)
    unknown = Fate(Drift.UNKNOWN, why=_NO_COMMITS if git else _NO_GIT)
    indexes: dict[Reference, int] = {}
    # `bin/deploy:1` reads like an image and its tag. Only git can tell that it was a file.
    unproven: set[Reference] = set()
    for document in citing:
        named = {mention.source for mention in document.mentions}
        for index, mention in enumerate(document.mentions):
            target = sources.resolve(mention, document.path, named)
            if target or sources.may_be_gone(mention, document.path):
                gone = Missing(f"there is no file {mention.source}")
                reference = Reference(document.path, mention, target or gone, unknown)
                indexes[reference] = index
                if not target:
                    unproven.add(reference)
    if git and indexes and (head := git.resolve("HEAD")):
        try:
            _ask_git(citing, indexes, unproven, History(git, head, cache), sources, cache)
        except GitError as error:
            for reference in indexes:
                reference.fate = Fate(Drift.UNKNOWN, why=str(error))
    found.references = [reference for reference in indexes if reference not in unproven]
    paths = {reference.document for reference in found.references}
    found.documents = {document.path: document for document in citing if document.path in paths}
    _look_for_symbols(found.references, sources, cache)
    found.notices += _weigh_rivals(found.references)
    reasons = Counter(r.fate.why for r in found.references if r.fate.why and r.source)
    for why, count in reasons.items():
        subject = "1 citation" if count == 1 else f"{count} citations"
        found.notices.append(f"Drift is unknown for {subject}: {why}")
    return found


def _read(root: Path, paths: Iterable[str], cache: Cache, found: CitationSurvey) -> list[Document]:
    files = []
    for path in paths:
        try:
            content = read_bytes(root, path, MAX_FILE_BYTES)
        except InputError as error:
            found.unreadable.append(Unreadable(path, error.line, error.cause))
            continue
        if not might_cite(content):
            continue
        if os.path.islink(os.path.join(root, path)):
            found.notices.append(f"{path} is a symbolic link, and was left out")
        else:
            files.append((path, content))
    documents = []
    for (path, content), mentions in zip(files, read_mentions(files, cache), strict=True):
        if isinstance(mentions, InputError):
            found.unreadable.append(Unreadable(path, mentions.line, mentions.cause))
        elif mentions:
            documents.append(Document(path, content, mentions))
    return documents


def _ask_git(
    documents: Sequence[Document],
    indexes: Mapping[Reference, int],
    unproven: set[Reference],
    history: History,
    sources: CitedFiles,
    cache: Cache,
) -> None:
    """Sets each fate, and takes out of `unproven` those that named a file when written."""
    paths = {r.document for r in indexes if not r.document.startswith("../")}
    inside = [document for document in documents if document.path in paths]
    origins = find_origins(inside, history, cache, sources.listing.paths)
    asked = {}
    for reference, index in indexes.items():
        if reference.document in origins:
            source = reference.target if isinstance(reference.target, CitedFile) else None
            asked[reference] = Question(origins[reference.document][index], source)
        else:
            why = _OUTSIDE if reference.document.startswith("../") else _NO_PAST
            reference.fate = Fate(Drift.UNKNOWN, why=why)
    tracker = Tracker(history, sources)
    doubts = {reference: asked.pop(reference) for reference in list(asked) if reference in unproven}
    meant = tracker.meant([question.origin for question in doubts.values()])
    for reference, path in zip(doubts, meant, strict=True):
        name = reference.mention.source
        if path and (path == name or not is_plain_word(name)):
            unproven.remove(reference)
            asked[reference] = doubts[reference]
    fates = tracker.fates(list(asked.values()))
    for reference, fate in zip(asked, fates, strict=True):
        reference.fate = fate


def _weigh_rivals(references: Sequence[Reference]) -> list[str]:
    """A fix that further edits overtook looks to git like a correction. A symbol may tell which."""
    unsettled = []
    for reference in references:
        mention, fate, source = reference.mention, reference.fate, reference.source
        if not (source and (rival := fate.rival)):
            continue
        here = is_in_sight(Probe(mention, source, mention.start_line, mention.end_line))
        there = is_in_sight(Probe(mention, source, rival.start_line, rival.end_line))
        if there and reference.miss:
            reference.fate, reference.miss = Fate(Drift.MOVED, rival, commit=fate.commit), None
        elif there or not here:
            reference.fate = Fate(Drift.UNKNOWN)
            unsettled.append(f"{reference.document}:{mention.line}: {mention.citation} or {rival}?")
    if not unsettled:
        return []
    more = f" and {len(unsettled) - _RIVALS_SHOWN} more" * (len(unsettled) > _RIVALS_SHOWN)
    shown = " ".join(unsettled[:_RIVALS_SHOWN]) + more
    return [f"Drift is unknown for {len(unsettled)} citation(s): {_OVERTAKEN}: {shown}"]


def once_fixed(found: CitationSurvey, cache: Cache) -> CitationSurvey:
    """The citations as `proof cite fix` would leave them."""
    references, probes = [], {}
    for reference in found.references:
        fate = reference.fate
        to = fate.now if fate.drift is Drift.MOVED else None
        if to and found.sources and isinstance(source := found.sources.read(to.path), CitedFile):
            mention = reference.mention._replace(start_line=to.start_line, end_line=to.end_line)
            fate = Fate(Drift.UNCHANGED, to) if reference.has_left else fate
            reference = Reference(reference.document, mention, source, fate)
            probes[reference] = Probe(mention, source, to.start_line, to.end_line)
        references.append(reference)
    for reference, result in zip(probes, probe_symbols(list(probes.values()), cache), strict=True):
        reference.miss = result if isinstance(result, Miss) else None
    return replace(found, references=references)


def _look_for_symbols(references: Sequence[Reference], sources: CitedFiles, cache: Cache) -> None:
    probes = {}
    for reference in references:
        mention = reference.mention
        # Lines that moved fail anyway, unless the symbol stayed behind or the range only grew.
        if reference.fate.drift is Drift.MOVED and (now := reference.fate.now):
            lines = mention.start_line, mention.end_line
            cited = reference.source
            matters = cited and (
                now.start_line == lines[0] or is_in_sight(Probe(mention, cited, *lines))
            )
            if matters and isinstance(source := sources.read(now.path), CitedFile):
                probes[reference] = Probe(mention, source, now.start_line, now.end_line)
        elif cited := reference.source:
            probes[reference] = Probe(mention, cited, mention.start_line, mention.end_line)
    doubted = {}
    for reference, result in zip(probes, probe_symbols(list(probes.values()), cache), strict=True):
        if isinstance(result, Miss):
            reference.miss = result
            if reference.fate.drift is Drift.MOVED and (cited := reference.source):
                mention = reference.mention
                lines = mention.start_line, mention.end_line
                doubted[reference] = Probe(mention, cited, *lines)
    for reference, result in zip(
        doubted, probe_symbols(list(doubted.values()), cache), strict=True
    ):
        if result is True:
            reference.fate, reference.miss = Fate(Drift.UNKNOWN, why=_CONTRADICTED), None
