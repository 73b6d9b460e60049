"""The markers of one file, each with the symbol that it is about."""

import re
from typing import Any

from proofaudit.model.code import Role
from proofaudit.model.outline import Symbol
from proofaudit.readers.marker_forms import (
    ID_LIKE,
    KEYWORD_STEMS,
    find_candidates,
    with_plain_punctuation,
)
from proofaudit.readers.source_kinds import is_prose_path, is_test_path
from proofaudit.readers.symbol_table import SymbolTable, source_text
from proofaudit.readers.syntax import language_of

# The start of a comment line that holds an id, perhaps after a misspelt keyword.
_ID_FIRST = (
    rf"[ \t]*+(?:[VvIiDd][a-z]{{5,11}}:?[ \t]*+)?{ID_LIKE}"
    rf"(?:[ \t]*+(?:[.,:;&/+>)\]`\r\n*\"']|-->|\Z)"
    rf"|[ \t]++(?:and[ ])?{ID_LIKE})"
)
_AFTER_SLASHES = re.compile(rf"//[/!]?{_ID_FIRST}")
_AFTER_ANY_OPENER = re.compile(rf"(?:[\n#*\"'!;%]|--|//|\.\. |::|(?i:rem) ){_ID_FIRST}")
_KEYWORD_FIRST = re.compile(
    rf"(?:{'|'.join(KEYWORD_STEMS)})[a-z_-]{{0,9}}+(?:[ ]?:|[^\n]{{0,50}}?(?:\d|\w[-_]\w))"
)


# Implements: SW-REQ-100
def read_markers(path: str, content: bytes) -> dict[str, Any] | None:
    """A cacheable reader. None for a binary file, and no keys for a file with no candidates.

    A marker is `[id, line, column, form, role, obligation, evidence, in_prose, subject]`, where
    `subject` indexes `subjects`. The form `misplaced` is a test's marker outside any test.
    """
    text = source_text(path, content)
    if text is None:
        return None
    if not may_hold_marker(path, text):
        return {}
    table = SymbolTable(path, text)
    in_test_file, is_prose = is_test_path(path), is_prose_path(path)
    subjects: dict[Symbol | None, int] = {}
    markers = []
    for found in find_candidates(table.outline.comments):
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
        # What is declared inside a test has no result of its own.
        subject = tests[-1] if role is Role.VERIFIES and tests else chain[-1] if chain else None
        index = subjects.setdefault(subject, len(subjects))
        where = [found.id, found.line, found.column]
        markers.append(
            [*where, form, role, found.obligation, found.evidence, found.in_prose, index]
        )
    return {"markers": markers, "subjects": list(map(table.describe, subjects))} if markers else {}


def may_hold_marker(path: str, text: str) -> bool:
    """A quick test that spares most files their parsing."""
    text = with_plain_punctuation(text)
    lowered = text.lower()
    if any(stem in lowered for stem in KEYWORD_STEMS) and _KEYWORD_FIRST.search(lowered):
        return True
    only_slashes = language_of(path) not in (None, "python") and "/*" not in text
    return (_AFTER_SLASHES if only_slashes else _AFTER_ANY_OPENER).search(text) is not None
