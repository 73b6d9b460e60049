"""All that can be learnt of some documents' citations without judging what they mean."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofaudit.citations.prose.continuations import with_owner
from proofaudit.citations.prose.corroboration import UNDECLARED, as_fixed, corroborate
from proofaudit.citations.prose.history.commits import History
from proofaudit.citations.prose.history.drift import SHALLOW, Tracker
from proofaudit.citations.prose.history.fate import Fate
from proofaudit.citations.prose.history.origins import Document, Question, find_origins
from proofaudit.citations.prose.parsing.cited_files import (
    MAX_FILE_BYTES,
    CitedFile,
    CitedFiles,
    Missing,
    is_plain_word,
)
from proofaudit.citations.prose.parsing.mentions import Mention, might_cite, without_strays
from proofaudit.citations.prose.parsing.reading import read_mentions
from proofaudit.citations.prose.reference import NO_COMMITS, NO_GIT, OUTSIDE, Reference
from proofaudit.citations.result import Drift, Unreadable
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import counted, listing
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import read_bytes

_NO_PAST = "the history of their documents is not in this clone"
_SHOWN = 20


@dataclass(slots=True)
class CitationSurvey:
    references: list[Reference] = field(default_factory=list)
    documents: dict[str, Document] = field(default_factory=dict)
    """Those that hold citations."""
    unreadable: list[Unreadable] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    sources: CitedFiles | None = None
    lacking: str = ""
    """Why history that the repository has could not be read."""


def survey(
    root: Path,
    documents: Iterable[str],
    git: Git | None,
    cache: Cache,
    files: Iterable[str] | None = None,
) -> CitationSurvey:
    """`documents` are paths from `root`. Pass `files` if `root` has been listed already."""
    found = CitationSurvey()
    read = _read(root, documents, cache, found)
    strays = [(d.path, mention) for d in read for mention in d.mentions if mention.form == "stray"]
    citing = [d._replace(mentions=cited) for d in read if (cited := without_strays(d.mentions))]
    if not citing:
        found.notices += _not_understood(strays, found)
        return found
    found.sources = sources = CitedFiles(root, list_files(root, git) if files is None else files)
    unknown = Fate(Drift.UNKNOWN, why=NO_COMMITS if git else NO_GIT)
    indexes: dict[Reference, int] = {}
    # `bin/deploy:1` reads like an image and its tag. Only git can tell that it was a file.
    unproven: set[Reference] = set()
    for document in citing:
        named = {mention.source for mention in document.mentions}
        for index, mention in enumerate(document.mentions):
            target = sources.resolve(mention, document.path, named)
            if mention.owners:
                source = target if isinstance(target, CitedFile) else None
                mention = with_owner(mention, source, sources)
                target = sources.resolve(mention, document.path, named)
            if not target and mention.form == "continued":
                strays.append((document.path, mention))
            elif target or sources.may_be_gone(mention, document.path):
                gone = Missing(f"there is no file {mention.source}")
                reference = Reference(document.path, mention, target or gone, unknown)
                indexes[reference] = index
                if not target:
                    unproven.add(reference)
    if git and indexes and (head := git.resolve("HEAD")):
        try:
            _ask_git(citing, indexes, unproven, History(git, head, cache), sources, cache)
        except GitError as error:
            found.lacking = str(error)
            for reference in indexes:
                reference.fate = Fate(Drift.UNKNOWN, why=str(error))
    found.references = [reference for reference in indexes if reference not in unproven]
    paths = {reference.document for reference in found.references}
    found.documents = {document.path: document for document in citing if document.path in paths}
    strays += [(r.document, r.mention) for r in unproven if r.mention.form == "worded"]
    corroborate(found.references, sources, cache)
    found.notices += [*_not_understood(strays, found), *_unsettled(found.references)]
    reasons = Counter(r.fate.why for r in found.references if r.source or r.fate.why == UNDECLARED)
    found.lacking = SHALLOW if SHALLOW in reasons else found.lacking
    for why, count in reasons.items():
        if why:
            found.notices.append(f"Drift is unknown for {counted(count, 'citation')}: {why}")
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
        if reference.mention.form == "symbol":
            continue
        if reference.document in origins:
            source = reference.target if isinstance(reference.target, CitedFile) else None
            asked[reference] = Question(origins[reference.document][index], source)
        else:
            why = OUTSIDE if reference.document.startswith("../") else _NO_PAST
            reference.fate = Fate(Drift.UNKNOWN, why=why)
    tracker = Tracker(history, sources)
    doubts = {reference: asked.pop(reference) for reference in list(asked) if reference in unproven}
    meant = tracker.meant([question.origin for question in doubts.values()])
    for reference, path in zip(doubts, meant, strict=True):
        name = reference.mention.source
        if path and (path == name or not is_plain_word(name)):
            unproven.remove(reference)
            asked[reference] = doubts[reference]
    fates = tracker.fates(list(asked.values()), [reference.mention for reference in asked])
    for reference, fate in zip(asked, fates, strict=True):
        reference.fate = fate


def _not_understood(strays: Sequence[tuple[str, Mention]], found: CitationSurvey) -> list[str]:
    """Beside documents that cite, one that only says "line 2" is likely to mean something else."""
    places = [
        f"{path}:{mention.line} ({mention.raw})"
        for path, mention in sorted(strays, key=lambda stray: (stray[0], stray[1].start))
        if path in found.documents or not found.documents
    ]
    if not places:
        return []
    count = counted(len(places), "citation")
    lead = f"Not checked, as no file can be found for what looks like {count}"
    return [f"{lead}: {listing(places, _SHOWN)}"]


def _unsettled(references: Sequence[Reference]) -> list[str]:
    places = [
        f"{r.document}:{r.mention.line}: {' or '.join(map(str, doubt.places))}?"
        for r in references
        if (doubt := r.fate.doubt) and not doubt.is_failure
    ]
    if not places:
        return []
    count = counted(len(places), "citation")
    return [
        f"Drift is unknown for {count}: the commit that wrote the numbers also "
        "moved the lines. Choose with `proof cite fix --interactive`, or if they are right, name "
        f"the symbol or reword the sentence: {listing(places)}"
    ]


def once_fixed(found: CitationSurvey, cache: Cache) -> CitationSurvey:
    """The citations as `proof cite fix` would leave them."""
    sources = found.sources
    if not sources:
        return found
    return replace(found, references=as_fixed(found.references, sources, cache))
