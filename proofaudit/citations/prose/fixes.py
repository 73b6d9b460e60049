"""The replacements that bring moved citations up to date. Nothing here writes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.parsing.forms import may_run_on
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.parsing.parser import find_mentions
from proofaudit.citations.prose.survey import CitationSurvey, Reference
from proofaudit.citations.result import Drift, Span
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import decode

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
def plan_fixes(found: CitationSurvey) -> Fixes:
    moved: dict[str, dict[Reference, Span]] = defaultdict(dict)
    for reference in found.references:
        if reference.fate.drift is Drift.MOVED and reference.fate.now:
            moved[reference.document][reference] = reference.fate.now
    fixes = Fixes([], [])
    for path, targets in moved.items():
        document = found.documents[path]
        text = decode(document.content, path, legacy=True).text
        for reference, to in list(targets.items()):
            if obstacle := _obstacle(reference, to, text):
                fixes.skipped.append(
                    f"{path}:{reference.mention.line}: it moved to {to}, {obstacle}"
                )
                del targets[reference]
        try:
            new = _rewrite(path, document.content, document.mentions, targets)
        except (InputError, UnicodeError):
            fixes.skipped.append(f"{path}: it would not read back as intended")
            continue
        moves = tuple(Move(r.mention.line, r.mention.raw, to) for r, to in targets.items())
        if moves:
            fixes.rewrites.append(Rewrite(path, document.content, new, moves))
    return fixes


def _obstacle(reference: Reference, to: Span, text: str) -> str:
    mention = reference.mention
    if _is_renamed(reference, to) and not _PLAIN_PATH.fullmatch(to.path):
        return "a name that may need quoting"
    is_renumbered = (to.start_line, to.end_line) != (mention.start_line, mention.end_line)
    first = mention.places[0]
    if is_renumbered and len(first) == 4 and may_run_on(text, first[-1], mention.end_line):
        return "but the number after it may be a line too"
    return ""


def _is_renamed(reference: Reference, to: Span) -> bool:
    return not (isinstance(reference.target, CitedFile) and reference.target.path == to.path)


def _rewrite(
    path: str, content: bytes, mentions: Sequence[Mention], targets: dict[Reference, Span]
) -> bytes:
    decoded = decode(content, path, legacy=True)
    wanted = {r.mention.places[0][0]: to for r, to in targets.items()}
    renamed = {r.mention.places[0][0]: to.path for r, to in targets.items() if _is_renamed(r, to)}

    def is_as_wanted(old: Mention, new: Mention) -> bool:
        to, file = wanted.get(old.places[0][0], old), renamed.get(old.places[0][0])
        return (new.start_line, new.end_line) == (to.start_line, to.end_line) and (
            file is None or posixpath.basename(unquote(new.source)) == posixpath.basename(file)
        )

    # A bare `:7` leaves its file to the citation before it, unless it then names another.
    for implied in (renamed, {}):
        splices: list[_Splice] = []
        for reference, to in targets.items():
            mention = reference.mention
            splices += _numbers(mention, to)
            if _is_renamed(reference, to) and (mention.head, to.path) not in implied.items():
                splices += _paths(mention, to.path, path)
        text = _spliced(decoded.text, splices)
        again = find_mentions(path, text)
        if len(again) == len(mentions) and all(map(is_as_wanted, mentions, again)):
            return decoded.encode(text)
    raise InputError(path, None, "would not read back as intended")


def _spliced(text: str, splices: list[_Splice]) -> str:
    pieces, position = [], 0
    for start, end, replacement in sorted(splices):
        pieces += [text[position:start], replacement]
        position = end
    return "".join(pieces) + text[position:]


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
