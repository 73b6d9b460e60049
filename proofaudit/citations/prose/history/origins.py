"""The commit in which each citation was written as it stands."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from proofaudit.citations.prose.history.commits import History, PathChange
from proofaudit.citations.prose.history.succession import (
    UNCLEAR,
    claim_words,
    gained_words,
    predecessors,
)
from proofaudit.citations.prose.parsing.cited_files import CitedFile, Name
from proofaudit.citations.prose.parsing.file_names import is_yaml
from proofaudit.citations.prose.parsing.mentions import Mention, might_cite, without_strays
from proofaudit.citations.prose.parsing.reading import read_mentions
from proofaudit.model.errors import InputError
from proofaudit.readers.io.cache import Cache

UNCOMMITTED = ""
_BLOBS_AT_ONCE = 2000
_TOP_LEVEL_KEY = re.compile(rb"\n(?=[A-Za-z_][\w-]*+:\s)")


class Rewording(NamedTuple):
    commit: str
    added: Sequence[str]
    """The telling words that the claim has gained since the citation was written."""


class CitationOrigin(NamedTuple):
    commit: str | None
    """None where history does not tell."""
    name: Name
    start_line: int
    end_line: int
    replaced: "CitationOrigin | None" = None
    """The citation that stood in its place."""
    reworded: Rewording | None = None
    """The last change to its claim."""
    renumbered: "CitationOrigin | None" = None
    """What it was before `commit` gave it other numbers."""
    stated: str = ""
    """The commit that its document named while it had these numbers."""


class Question(NamedTuple):
    origin: CitationOrigin
    source: CitedFile | None
    """The file that the citation names today."""


class Document(NamedTuple):
    path: str
    content: bytes
    mentions: Sequence[Mention]


_State = tuple[Sequence[Mention], list[CitationOrigin]]


def find_origins(
    documents: Sequence[Document], history: History, cache: Cache, present: frozenset[str]
) -> dict[str, list[CitationOrigin]]:
    """For each document whose past can be read, the origin of each of its mentions."""
    by_name = {
        f"{history.head}:{hashlib.sha256(d.content).hexdigest()}:{d.path}": d for d in documents
    }

    def trace(names: list[str]) -> dict[str, list[CitationOrigin]]:
        starts = {n: by_name[n].path for n in names if by_name[n].path in history.committed}
        return _trace(by_name, starts, history, cache)

    known = history.remembered("origins", list[CitationOrigin], by_name, trace)
    # The past of a new file depends on which others are gone, so it is not remembered.
    if new := {d.path: n for n, d in by_name.items() if n not in known}:
        added = {p: by_name[n].content for p, n in new.items() if p not in history.committed}
        endings = tuple({path.rpartition(".")[2] for path in added})
        gone = [p for p in history.committed if p not in present and p.endswith(endings)]
        former = {to: old for old, to in history.uncommitted_renames(gone, added).items()}
        known |= _trace(by_name, {new[p]: former.get(p) for p in added}, history, cache)
    return {by_name[name].path: origins for name, origins in known.items()}


def _trace(
    documents: Mapping[str, Document],
    committed_as: Mapping[str, str | None],
    history: History,
    cache: Cache,
) -> dict[str, list[CitationOrigin]]:
    tips, parents = _versions(set(filter(None, committed_as.values())), history)
    mentions = _read_versions(list(parents), history, cache)
    states: dict[PathChange, _State | None] = {}
    for version in _oldest_first(parents):
        twin = next((parent for parent in parents[version] if _restores(version, parent)), None)
        earlier = [states.get(parent) for parent in parents[version] if parent != twin]
        known = [state for state in earlier if state]
        found = mentions.get(version)
        if found is None or len(known) < len(earlier):
            states[version] = None  # A partial clone lacks the blob.
        elif isinstance(found, InputError):
            states[version] = known[0] if known else ([], [])
        else:
            commit = None if version.commit in history.cut_off else version.commit
            inherited = _inherit(found, version.path, commit, known)
            if twin and (former := states.get(twin)):
                inherited = _put_back(inherited, former[1], commit)
            states[version] = found, inherited
    origins = {}
    for name, path in committed_as.items():
        document = documents[name]
        state = states.get(tips[path]) if path in tips else None
        if state or path is None:
            before = [state] if state else []
            origins[name] = _inherit(document.mentions, document.path, UNCOMMITTED, before)
    return origins


def _restores(version: PathChange, older: PathChange) -> bool:
    return (version.path, version.blob) == (older.path, older.blob)


# Implements: SW-REQ-850
def _put_back(
    origins: list[CitationOrigin], former: list[CitationOrigin], commit: str | None
) -> list[CitationOrigin]:
    """A commit that restores a document, as a revert does, did not write what it brings back."""
    return [
        old if new.commit == commit and not (new.replaced or new.renumbered) else new
        for new, old in zip(origins, former, strict=True)
    ]


def _versions(
    paths: set[str], history: History
) -> tuple[dict[str | None, PathChange], dict[PathChange, list[PathChange]]]:
    """The version of each path at HEAD, and the versions that each version was made from.

    Those include an older version with the same content.
    """
    tips: dict[str | None, PathChange] = {}
    parents: dict[PathChange, list[PathChange]] = {}
    wanted: list[tuple[str, str, PathChange | None]] = [
        (path, history.committed[path], None) for path in sorted(paths)
    ]
    changes: dict[str, list[PathChange]] = {}
    while wanted:
        unread = {path for path, _, _ in wanted} - changes.keys()
        changes |= {path: [] for path in unread} | history.changes(unread)
        added = []
        while wanted:
            path, blob, child = wanted.pop()
            version = _made(changes[path], blob, child)
            if version is None:
                continue
            if child:
                parents[child].append(version)
            else:
                tips[path] = version
            if version not in parents:
                parents[version] = []
                wanted += [(path, old, version) for old in (blob, *reversed(version.before))]
                added += [] if version.before else [version]
        renames = history.renames({version.commit for version in added})
        sources = {(commit, new): (old, blob) for commit, old, blob, new in renames}
        wanted = [(*sources[v.commit, v.path], v) for v in added if (v.commit, v.path) in sources]
    return tips, parents


def _made(changes: list[PathChange], blob: str, child: PathChange | None) -> PathChange | None:
    """The latest change before `child` that left the file as `blob`."""
    after = -1
    if child:
        # Under its former name, the file ends in the commit that renamed it.
        after = next((change.order for change in changes if change.commit == child.commit), -1)
    return next((c for c in changes if c.order > after and c.blob == blob), None)


def _oldest_first(parents: Mapping[PathChange, list[PathChange]]) -> list[PathChange]:
    ordered: list[PathChange] = []
    seen = set()
    pending = [(version, False) for version in parents]
    while pending:
        version, parents_done = pending.pop()
        if parents_done:
            ordered.append(version)
        elif version not in seen:
            seen.add(version)
            pending += [(version, True), *((parent, False) for parent in parents[version])]
    return ordered


def _read_versions(
    versions: list[PathChange], history: History, cache: Cache
) -> dict[PathChange, list[Mention] | InputError]:
    found: dict[PathChange, list[Mention] | InputError] = {}
    for start in range(0, len(versions), _BLOBS_AT_ONCE):
        batch = versions[start : start + _BLOBS_AT_ONCE]
        blobs = history.git.blobs([version.blob or "" for version in batch])
        files = {
            version: (version.path, _citing_part(version.path, blob))
            for version, blob in zip(batch, blobs, strict=True)
            if blob is not None
        }
        distinct = list(dict.fromkeys(files.values()))
        read = dict(zip(distinct, read_mentions(distinct, cache), strict=True))
        for version, file in files.items():
            mentions = read[file]
            found[version] = (
                mentions if isinstance(mentions, InputError) else without_strays(mentions)
            )
    return found


def _citing_part(path: str, content: bytes) -> bytes:
    """Of YAML, the top-level keys that may cite. Most versions differ only in the others."""
    if not is_yaml(path) or b"\0" in content or content.lstrip().startswith((b"{", b"[")):
        return content
    first, *rest = _TOP_LEVEL_KEY.split(content)
    return b"\n".join([first, *filter(might_cite, rest), b""])


def _inherit(
    mentions: Sequence[Mention], path: str, commit: str | None, earlier: Sequence[_State]
) -> list[CitationOrigin]:
    origins = [CitationOrigin(commit, Name.of(m, path), m.start_line, m.end_line) for m in mentions]
    settled = set()
    for old, old_origins in earlier:
        for index, was in predecessors(old, mentions).items():
            now = mentions[index]
            if index in settled:
                continue
            if was == UNCLEAR:
                origins[index] = origins[index]._replace(commit=None)
                continue
            before, origin = old[was], old_origins[was]
            same_lines = (before.start_line, before.end_line) == (now.start_line, now.end_line)
            if same_lines and before.source == now.source:
                settled.add(index)
                origins[index] = _note_rewording(origin, before, now, commit)
            elif same_lines or commit == UNCOMMITTED:
                if same_lines and origin.replaced:
                    origin = origin.replaced
                origins[index] = origins[index]._replace(replaced=origin._replace(replaced=None))
            else:
                origins[index] = origins[index]._replace(renumbered=CitationOrigin(*origin[:4]))
    # A stated commit speaks for the citations that stood when it was stated, and for no later ones.
    if mentions and all(old[0].baseline != mentions[0].baseline for old, _ in earlier if old):
        return [origin._replace(stated=mentions[0].baseline) for origin in origins]
    return origins


def _note_rewording(
    origin: CitationOrigin, before: Mention, now: Mention, commit: str | None
) -> CitationOrigin:
    if before.statement == now.statement or commit is None:
        return origin
    earlier = origin.reworded.added if origin.reworded else ()
    added = gained_words(before.statement, now.statement)
    added |= claim_words(now.statement).intersection(earlier)
    return origin._replace(reworded=Rewording(commit, sorted(added)))
