"""The markers of one file, each with the symbol that it is about."""

import re
from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.code import Role
from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.readers.io.text import is_lfs_pointer, may_be_wide
from proofaudit.readers.markers.dead_code import DeadCode
from proofaudit.readers.markers.forms import (
    ALMOST_KEYWORD,
    ID_LIKE,
    KEYWORDS,
    LINKING_FORMS,
    find_candidates,
    role_like,
    with_plain_punctuation,
    with_qualified_ids,
)
from proofaudit.readers.source.kinds import is_prose_path, is_test_path
from proofaudit.readers.source.language import language_for
from proofaudit.readers.source.symbol_table import Extent, SymbolTable, source_text
from proofaudit.readers.source.syntax import language_of

# A pattern that starts with plain text is searched for many times faster.
_WHOLE_KEYWORDS = [(x, re.compile(rb"%s(?<!\w%s)" % (x, x))) for x in map(str.encode, KEYWORDS)]
_BLANKS = r"[^\S\n]*+"
_QUOTED_ID = rf"[`\[(\"']?{ID_LIKE}"
_STOP = r"(?:[.,:;&/+>)\]}#`\r\n*\"']|-->|-}|\Z)"
# How a comment line starts if it holds a marker with no exact keyword. The group is a near miss.
_START = (
    rf"{_BLANKS}(?:documents[ \t]"
    rf"|{ID_LIKE}(?:[^\S\r\n]*+{_STOP}|[ \t]++(?:and\s++)?{_QUOTED_ID})"
    rf"|{ALMOST_KEYWORD.pattern}{_BLANKS}(?:{_QUOTED_ID}|\n))"
)
_AFTER_SLASHES = re.compile(rf"//!?(?={_START})")
_AFTER_ANY_OPENER = re.compile(
    rf"[\n#*\"'!;%/.:\[mM-](?:(?<![/.:\[mM-])|(?<=--|//|\.\.|::|\[\[|\{{-)|(?<=(?i:rem))\b)"
    rf"(?={_START})"
)


class Marker(NamedTuple):
    id: str
    line: int
    column: int
    form: str
    """That of its `Candidate`, or `misplaced` for a test's marker outside any test, or
    `dead:CAUSE` for one whose code never runs."""
    role: Role
    obligation: str
    evidence: str
    in_prose: bool
    subject: int
    """Its place in `FileMarkers.subjects`."""


class FileMarkers(Struct, frozen=True):
    markers: list[Marker] = []
    subjects: list[Extent] = []


# Implements: SW-REQ-100
def read_markers(
    path: str, content: bytes, test_macros: tuple[str, ...] = (), qualified: bool = False
) -> FileMarkers | None:
    """A cacheable reader. None for a binary file. `qualified` reads `billing#REQ-1` as one id."""
    if is_lfs_pointer(content) and language_of(path):
        raise InputError(path, 1, "is only a Git LFS pointer; `git lfs pull` fetches it")
    text = source_text(path, content)
    if text is None and language_of(path):
        raise InputError(path, 1, "is not valid text; save the file as UTF-8")
    if text is None:
        return None
    if not may_hold_marker(path, with_qualified_ids(text) if qualified else text):
        return FileMarkers()
    table = SymbolTable(path, text, test_macros)
    dead_code = DeadCode(table)
    in_test_file, is_prose = is_test_path(path), is_prose_path(path)
    subjects: dict[Symbol | None, int] = {}
    markers = []
    for found in find_candidates(table.outline.comments, qualified):
        chain = table.subjects_of(found.comment)
        tests = [symbol for symbol in chain if symbol.kind in ("test", "suite")]
        in_test = in_test_file or bool(tests)
        form, role = found.form, found.role
        if role is None and is_prose:
            role = Role.DOCUMENTS
        elif role is None and form == "alone" and not in_test:
            role = Role.IMPLEMENTS
        role = role or Role.VERIFIES
        if form in ("labelled", "continued") and not in_test and not found.evidence:
            continue
        if role is Role.VERIFIES and not in_test:
            if form == "near":
                continue
            form = "misplaced"
        if form in LINKING_FORMS and role is not Role.DOCUMENTS:
            cause = dead_code.cause(found.comment, chain, role is Role.VERIFIES)
            form = f"dead:{cause}" if cause else form
        # What is declared inside a test has no result of its own.
        subject = tests[-1] if role is Role.VERIFIES and tests else chain[-1] if chain else None
        index = subjects.setdefault(subject, len(subjects))
        details = found.obligation, found.evidence, found.in_prose
        markers.append(Marker(found.id, found.line, found.column, form, role, *details, index))
    return FileMarkers(markers, list(map(table.extent_with_namesakes, subjects)))


def read_keyword_markers(
    path: str, content: bytes, test_macros: tuple[str, ...] = (), qualified: bool = False
) -> FileMarkers | None:
    """Like `read_markers`, but a file that has none of the keywords has no markers."""
    is_there = any(word in content and whole.search(content) for word, whole in _WHOLE_KEYWORDS)
    if is_there or may_be_wide(content) or is_lfs_pointer(content):
        return read_markers(path, content, test_macros, qualified)
    return FileMarkers()


def may_hold_marker(path: str, text: str) -> bool:
    """A quick test that spares most files their parsing."""
    text = with_plain_punctuation(text)
    if any(keyword in text for keyword in KEYWORDS):
        return True
    language = language_for(path)
    only_slashes = language.grammar and language.has_only_slash_comments and "/*" not in text
    starts = (_AFTER_SLASHES if only_slashes else _AFTER_ANY_OPENER).finditer(text)
    return any(not start[1] or role_like(start[1]) for start in starts)
