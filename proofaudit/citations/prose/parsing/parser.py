"""Finds the citations of a document, and the claim that each one stands in."""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from proofaudit.citations.prose.parsing.forms import Regions, Scanner, Spelling, code_spans
from proofaudit.citations.prose.parsing.mentions import Mention, might_cite
from proofaudit.citations.prose.parsing.names import names_in, names_near
from proofaudit.citations.prose.parsing.passages import passages
from proofaudit.citations.text.sentences import sentence_bounds
from proofaudit.model.errors import InputError

MAX_CITATIONS = 20_000
"""In one document."""

_LINK_REST = re.compile(r"\]\([^()\s]*+\)")
_LEFTOVERS = re.compile(r"`(?<![\w`]`)[\s,]*+`(?![\w`])|\((?<!\w\()[\s,;/]*+\)|\[[\s,]*+\]")
_LABEL_ONLY = re.compile(r"\W*+(?:sources?|see|refs?|references?|evidence)?\W*+", re.IGNORECASE)
_LONGEST_CLAIM = 1200
_CLAUSE = re.compile(
    rf"[^;]{{1,{_LONGEST_CLAIM}}}(?:;|$)|.{{1,{_LONGEST_CLAIM}}}(?: |$)|.{{1,{_LONGEST_CLAIM}}}"
)
# Each must be looked at, though most may turn out to be times or ratios.
_MARK = re.compile(r"(?::L?|#L)[0-9]")
_MOST_MARKS = 5 * MAX_CITATIONS


class _TooManyError(Exception):
    pass


# Implements: SW-REQ-300
def find_mentions(path: str, text: str) -> list[Mention]:
    if "\0" in text:
        raise InputError(path, None, "is not a text file")
    try:
        if next(islice(_MARK.finditer(text), _MOST_MARKS, None), None):
            raise _TooManyError
        return _find(path, text)
    except _TooManyError:
        cause = f"has more than the limit of {MAX_CITATIONS:,} citations, or things like them"
        raise InputError(path, None, cause) from None


def _find(path: str, text: str) -> list[Mention]:
    found: list[Mention] = []
    line, counted = 1, 0
    for _, group in groupby(passages(path, text), lambda passage: passage.paragraph):
        paragraph = list(group)
        if len(paragraph) == 1 and not _MARK.search(paragraph[0].text):
            continue
        first = paragraph[0]
        offset = first.offset
        pieces = tuple((passage.text, passage.offset - offset) for passage in paragraph)
        for mention in _read_paragraph(pieces, first.quote):
            places = [[offset + index for index in place] for place in mention.places]
            line, counted = line + text.count("\n", counted, places[0][0]), places[0][0]
            found.append(
                mention._replace(
                    line=line,
                    section=first.section,
                    paragraph_index=first.paragraph_index,
                    sentence=offset + mention.sentence,
                    head=None if mention.head is None else offset + mention.head,
                    places=places,
                )
            )
        if len(found) > MAX_CITATIONS:
            raise _TooManyError
    return found


# The versions of a document share most of their paragraphs.
@functools.lru_cache(4096)
def _read_paragraph(pieces: tuple[tuple[str, int], ...], quote: str) -> list[Mention]:
    """Offsets count from the start of the paragraph."""
    if not any(might_cite(text.encode("utf-8", "replace")) for text, _ in pieces):
        return []
    found = []
    scanner = Scanner()
    starts: dict[Spelling | None, int] = {}
    for text, offset in pieces:
        code = code_spans(text)
        spellings = []
        for spelling in scanner.scan(text, code):
            spellings.append(spelling)
            starts[spelling] = offset + spelling.start
            if len(starts) > MAX_CITATIONS:
                raise _TooManyError
        claims = list(_claims(text, quote, spellings, code))
        sharing = Counter(sentence for _, sentence, *_ in claims)
        for spelling, sentence, claim, statement, beside in claims:
            is_alone = sharing[sentence] == 1
            mention = Mention(
                raw=text[spelling.start : spelling.end],
                form=spelling.form,
                source=spelling.source,
                wide=spelling.wide,
                start_line=spelling.lines[0],
                end_line=spelling.lines[1],
                line=0,
                section="",
                paragraph_index=0,
                claim=claim,
                statement=statement,
                sentence=offset + sentence,
                names=beside or (names_in(statement) if is_alone else []),
                is_beside=bool(beside),
                head=starts.get(spelling.head),
                places=[_offsets(one, offset) for one in (spelling, *spelling.echoes)],
            )
            found.append(mention)
    return found


def _offsets(spelling: Spelling, offset: int) -> list[int]:
    numbers = spelling.numbers
    spans = (spelling.start, spelling.path_end, *numbers.span(1), *numbers.span(2))
    return [offset + index for index in spans if index >= 0]


def _claims(
    text: str, quote: str, spellings: list[Spelling], code: Regions
) -> Iterator[tuple[Spelling, int, str, str, list[str]]]:
    if not spellings:
        return
    blanked = _blank(text, [(s.start, s.end) for one in spellings for s in (one, *one.echoes)])
    sentences = _sentences(blanked, code, spellings)
    wordings: dict[tuple[int, int], tuple[str, str]] = {}
    for spelling in spellings:
        start, end = sentences.around(spelling.start) or (spelling.start, spelling.end)
        if (start, end) not in wordings:
            statement = _statement(blanked[start:end])
            wordings[start, end] = _tidy(text[start:end], quote), _tidy(statement, quote)
        yield (
            spelling,
            start,
            *wordings[start, end],
            names_near(blanked, spelling, code, start, end),
        )


def _statement(blanked: str) -> str:
    statement = _LINK_REST.sub("]", blanked.replace("\0", ""))
    statement = _LEFTOVERS.sub("", _LEFTOVERS.sub("", statement))
    return "" if _LABEL_ONLY.fullmatch(statement) else statement


def _blank(text: str, ranges: list[tuple[int, int]], filler: str = "\0") -> str:
    pieces, position = [], 0
    for start, end in sorted(ranges):
        pieces += [text[position:start], filler * (end - start)]
        position = end
    return "".join(pieces) + text[position:]


def _sentences(blanked: str, code: Regions, spellings: list[Spelling]) -> Regions:
    """Those near citations. One that stands after a full stop belongs to the sentence before."""
    flat = _blank(blanked, code.ranges, "X").replace("\n", " ").replace("\r", " ")
    windows: list[tuple[int, int]] = []
    for spelling in spellings:
        left = max(0, spelling.start - _LONGEST_CLAIM)
        if windows and left <= windows[-1][1]:
            left = windows.pop()[0]
        windows.append((left, spelling.end + _LONGEST_CLAIM))
    bounds: list[tuple[int, int]] = []
    for left, right in windows:
        for index, (start, end) in enumerate(sentence_bounds(flat[left:right])):
            is_label = index and _LABEL_ONLY.fullmatch(blanked, left + start, left + end)
            bounds.append((bounds.pop()[0] if is_label else left + start, left + end))
    # A sentence that runs on is cut at its semicolons, and failing that at spaces.
    pieces = []
    for start, end in bounds:
        if end - start <= _LONGEST_CLAIM:
            pieces.append((start, end))
        else:
            pieces += [clause.span() for clause in _CLAUSE.finditer(flat, start, end)]
    return Regions(pieces)


def _tidy(text: str, quote: str) -> str:
    if quote == "'":
        text = text.replace("''", "'")
    return " ".join(text.replace("\\u2013", "–").split())
