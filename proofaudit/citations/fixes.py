"""The replacements that bring moved citations up to date. Nothing here writes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from proofaudit.citations.mentions import Mention
from proofaudit.citations.prose_parser import find_mentions
from proofaudit.citations.result import Drift, Span
from proofaudit.citations.sources import Source
from proofaudit.citations.survey import Reference, Survey
from proofaudit.model.errors import InputError
from proofaudit.readers.text import decode

# Such a path means the same in prose and in any style of YAML value.
_PLAIN_PATH = re.compile(r"[\w.][\w./+@~-]*")

_Splice = tuple[int, int, str]


class Move(NamedTuple):
    line: int
    raw: str
    to: Span


class Rewrite(NamedTuple):
    """A document, which differs from `old` only within the citations that moved."""

    path: str
    old: bytes
    new: bytes
    moves: tuple[Move, ...]


class Fixes(NamedTuple):
    rewrites: list[Rewrite]
    skipped: list[str]
    """For each moved citation or document that has to be mended by hand, why."""


# Implements: SW-REQ-306
def plan_fixes(found: Survey) -> Fixes:
    moved: dict[str, dict[Reference, Span]] = defaultdict(dict)
    for reference in found.references:
        if reference.fate.drift is Drift.MOVED and reference.fate.now:
            moved[reference.document][reference] = reference.fate.now
    fixes = Fixes([], [])
    for path, targets in moved.items():
        for reference, to in list(targets.items()):
            if _is_renamed(reference, to) and not _PLAIN_PATH.fullmatch(to.path):
                where = f"{path}:{reference.mention.line}"
                fixes.skipped.append(f"{where}: it moved to {to}, a name that may need quoting")
                del targets[reference]
        document = found.documents[path]
        try:
            new = _rewrite(path, document.content, document.mentions, targets)
        except (InputError, UnicodeError):
            fixes.skipped.append(f"{path}: it would not read back as intended")
            continue
        moves = tuple(Move(r.mention.line, r.mention.raw, to) for r, to in targets.items())
        if moves:
            fixes.rewrites.append(Rewrite(path, document.content, new, moves))
    return fixes


def _is_renamed(reference: Reference, to: Span) -> bool:
    return not (isinstance(reference.target, Source) and reference.target.path == to.path)


def _rewrite(
    path: str, content: bytes, mentions: Sequence[Mention], targets: dict[Reference, Span]
) -> bytes:
    decoded = decode(content, path, legacy=True)
    renamed = {r.mention.places[0][0] for r, to in targets.items() if _is_renamed(r, to)}
    splices: list[_Splice] = []
    for reference, to in targets.items():
        splices += _numbers(reference.mention, to)
        if _is_renamed(reference, to) and reference.mention.head not in renamed:
            splices += _paths(reference.mention, to.path, path)
    pieces, position = [], 0
    for start, end, replacement in sorted(splices):
        pieces += [decoded.text[position:start], replacement]
        position = end
    text = "".join(pieces) + decoded.text[position:]
    wanted = {r.mention.places[0][0]: (to.start_line, to.end_line) for r, to in targets.items()}
    expected = [wanted.get(m.places[0][0], (m.start_line, m.end_line)) for m in mentions]
    if [(m.start_line, m.end_line) for m in find_mentions(path, text)] != expected:
        raise InputError(path, None, "would not read back as intended")
    return decoded.encode(text)


def _numbers(mention: Mention, to: Span) -> Iterator[_Splice]:
    for _, _, start, end, *last in mention.places:
        yield start, end, str(to.start_line)
        if last:
            yield last[0], last[1], str(to.end_line)


def _paths(mention: Mention, path: str, document: str) -> Iterator[_Splice]:
    (start, end, *_), *echoes = mention.places
    if mention.form == "link":
        relative = posixpath.relpath(path, posixpath.dirname(document) or ".")
        yield start, end, quote(f"/{path}" if mention.source.startswith("/") else relative)
    else:
        yield start, end, path + ":" * (mention.form == "listed")
    # An echo is a link's label. One that is a web address has no path of ours, and stays.
    yield from ((first, last, path) for first, last, *_ in echoes if first < last)
