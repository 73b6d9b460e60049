"""The replacements that bring moved citations up to date. Nothing here writes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.parsing.file_names import FILE_SCHEME
from proofaudit.citations.prose.parsing.forms import may_run_on
from proofaudit.citations.prose.parsing.mentions import Mention, without_strays
from proofaudit.citations.prose.parsing.parser import find_mentions
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.prose.survey import CitationSurvey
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
def plan_fixes(found: CitationSurvey, chosen: Mapping[Reference, Span] | None = None) -> Fixes:
    """`chosen` holds what a person said of citations that were in doubt."""
    moved: dict[str, dict[Reference, Span]] = defaultdict(dict)
    fixes = Fixes([], [])
    for reference in found.references:
        doubt = reference.fate.doubt
        if to := (chosen or {}).get(reference) or reference.corrected:
            moved[reference.document][reference] = to
        elif doubt and doubt.is_failure and reference.fate.drift is Drift.UNKNOWN:
            fixes.skipped.append(f"{reference.document}:{reference.mention.line}: {doubt.reason}")
    for path, targets in moved.items():
        document = found.documents[path]
        text = decode(document.content, path, legacy=True).text
        read = {mention.places[0].first_start for mention in document.mentions}
        for reference, to in list(targets.items()):
            if obstacle := _obstacle(reference, to, text, read):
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


def _obstacle(reference: Reference, to: Span, text: str, read: set[int]) -> str:
    mention = reference.mention
    if _is_renamed(reference, to) and not _PLAIN_PATH.fullmatch(to.path):
        return "a name that may need quoting"
    is_renumbered = (to.start_line, to.end_line) != (mention.start_line, mention.end_line)
    first = mention.places[0]
    is_one_line = first.last_start == first.last_end
    if is_renumbered and is_one_line and may_run_on(text, first.last_end, mention.end_line, read):
        return "but the number after it may be a line too"
    return ""


def _is_renamed(reference: Reference, to: Span) -> bool:
    return not (isinstance(reference.target, CitedFile) and reference.target.path == to.path)


def _rewrite(
    path: str, content: bytes, mentions: Sequence[Mention], targets: dict[Reference, Span]
) -> bytes:
    decoded = decode(content, path, legacy=True)
    wanted = {r.mention.start: to for r, to in targets.items()}
    renamed = {r.mention.start: to.path for r, to in targets.items() if _is_renamed(r, to)}

    def is_as_wanted(old: Mention, new: Mention) -> bool:
        to, file = wanted.get(old.start, old), renamed.get(old.start)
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
        again = without_strays(find_mentions(path, text))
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
    for index, place in enumerate(mention.places):
        yield place.first_start, place.first_end, str(to.start_line)
        if place.last_start < place.last_end:
            yield place.last_start, place.last_end, str(to.end_line)
        elif to.end_line > to.start_line and mention.start_line == mention.end_line:
            joiner = "-L" if mention.form == "link" and not index else "-"
            yield place.first_end, place.first_end, f"{joiner}{to.end_line}"


def _paths(mention: Mention, path: str, document: str) -> Iterator[_Splice]:
    (start, end, *_), *echoes = mention.places
    if mention.source.startswith(FILE_SCHEME):
        yield start, end, FILE_SCHEME + quote(path)
    elif mention.form == "link":
        relative = posixpath.relpath(path, posixpath.dirname(document) or ".")
        yield start, end, quote(f"/{path}" if mention.source.startswith("/") else relative)
    elif mention.form != "worded" or start < end:
        yield start, end, path + ":" * (mention.form == "listed")
    # An echo is a link's label. One that is a web address has no path of ours, and stays.
    yield from ((first, last, path) for first, last, *_ in echoes if first < last)
