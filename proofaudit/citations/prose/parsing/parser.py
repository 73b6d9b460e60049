"""Finds the citations of a document, and the claim that each one stands in."""

import functools
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from proofaudit.citations.prose.parsing import worded
from proofaudit.citations.prose.parsing.file_names import is_yaml
from proofaudit.citations.prose.parsing.forms import Scanner, pinned_labels
from proofaudit.citations.prose.parsing.framing import is_quoted, stated_baseline
from proofaudit.citations.prose.parsing.mentions import Mention, might_cite
from proofaudit.citations.prose.parsing.names import clues_near, names_in, names_near
from proofaudit.citations.prose.parsing.passages import Passage, passages
from proofaudit.citations.prose.parsing.spellings import Regions, Spelling, code_spans
from proofaudit.citations.text.sentences import sentence_bounds
from proofaudit.model.errors import InputError
from proofaudit.readers.markdown import MarkdownBlock

MAX_CITATIONS = 20_000
"""In one document."""

_LINK_REST = re.compile(r"\]\([^()\s]*+\)")
_STEP = re.compile(r"::|\.")
_LEFTOVERS = re.compile(r"`(?<![\w`]`)[\s,]*+`(?![\w`])|\((?<!\w\()[\s,;/]*+\)|\[[\s,]*+\]")
_LABEL_ONLY = re.compile(r"\W*+(?:sources?|see|refs?|references?|evidence)?\W*+", re.IGNORECASE)
_FIELD_NAME = re.compile(r"[*_\s]*+[A-Z][a-z]++(?: [A-Za-z][a-z]*+){0,2}[*_]*+:\W*+")
_LONGEST_CLAIM = 1200
_CLAUSE = re.compile(
    rf"[^;]{{1,{_LONGEST_CLAIM}}}(?:;|$)|.{{1,{_LONGEST_CLAIM}}}(?: |$)|.{{1,{_LONGEST_CLAIM}}}"
)
# Each must be looked at, though most may turn out to be times or ratios.
_MARK = re.compile(r"(?::L?|[#\s]L|ines? )[0-9]|::")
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
    baseline = "" if is_yaml(path) else stated_baseline(text)
    line, counted = 1, 0
    for _, group in groupby(passages(path, text), lambda passage: passage.paragraph):
        paragraph = list(group)
        whole = "".join(passage.text for passage in paragraph)
        first = paragraph[0]
        if not first.is_fence_head and not might_cite(whole.encode("utf-8", "replace")):
            continue
        offset = first.offset
        for mention in _read_paragraph(tuple(_unplaced(one, offset) for one in paragraph)):
            start = offset + mention.start
            line, counted = line + text.count("\n", counted, start), start
            found.append(
                mention._replace(
                    start=start,
                    line=line,
                    section=first.section,
                    paragraph_index=first.paragraph_index,
                    sentence=offset + mention.sentence,
                    head=None if mention.head is None else offset + mention.head,
                    places=[place.after(offset) for place in mention.places],
                    baseline=baseline,
                )
            )
        if len(found) > MAX_CITATIONS:
            raise _TooManyError
    return found


def _unplaced(passage: Passage, start: int) -> Passage:
    return passage._replace(
        offset=passage.offset - start, section="", paragraph_index=0, paragraph=0
    )


# The versions of a document share most of their paragraphs.
@functools.lru_cache(4096)
def _read_paragraph(paragraph: tuple[Passage, ...]) -> list[Mention]:
    """Offsets count from the start of the paragraph."""
    found: list[Mention] = []
    scanner = Scanner()
    in_cells = worded.lines_in_cells(paragraph)
    starts: dict[Spelling | None, int] = {}
    for passage in paragraph:
        code = code_spans(passage.text)
        spellings = _spellings(passage, code, scanner, in_cells.get(passage, []))
        starts.update((one, passage.offset + one.start) for one in spellings)
        if len(starts) > MAX_CITATIONS:
            raise _TooManyError
        cited = [one for one in spellings if one.form != "stray"]
        mentions = {one: _mention(one, passage, starts.get(one.head)) for one in spellings}
        for one, mention in _with_claims(passage, cited, code, mentions):
            mentions[one] = mention
        if len(cited) == 1 and (fence := passage.fence) and _quotes(cited[0], passage, fence):
            is_marked = bool(fence.info) or passage.text.rstrip(" *\r\n").endswith(":")
            mentions[cited[0]] = mentions[cited[0]]._replace(
                quote=fence.text, is_quote_marked=is_marked
            )
        found += mentions.values()
    return found


def _spellings(
    passage: Passage, code: Regions, scanner: Scanner, in_cells: list[Spelling]
) -> list[Spelling]:
    """In order. Where two forms read the same numbers, the plainer one stands."""
    text = passage.text
    if passage.is_fence_head and (head := worded.fence_head(text)):
        return [head]
    found = list(islice(scanner.scan(text, code), MAX_CITATIONS + 1))
    taken = {one.numbers.end(1) for spelling in found for one in (spelling, *spelling.echoes)}
    pinned = pinned_labels(text)
    for one in (*in_cells, *worded.lines_in_words(text), *worded.symbols_in(text)):
        if one.numbers.end(1) not in taken and not pinned.around(one.start):
            taken.add(one.numbers.end(1))
            found.append(one)
    return sorted(found, key=lambda one: one.start)


def _mention(spelling: Spelling, passage: Passage, head: int | None) -> Mention:
    start = passage.offset + spelling.start
    return Mention(
        raw=passage.text[spelling.start : spelling.end],
        start=start,
        form=spelling.form,
        source=spelling.source,
        wide=spelling.wide,
        start_line=spelling.lines[0],
        end_line=spelling.lines[1],
        line=0,
        section="",
        paragraph_index=0,
        claim="",
        statement="",
        sentence=start,
        names=(),
        is_beside=False,
        head=head,
        places=[one.place.after(passage.offset) for one in (spelling, *spelling.echoes)],
        owners=spelling.owners,
    )


def _quotes(spelling: Spelling, passage: Passage, fence: MarkdownBlock) -> bool:
    start, end = min(spelling.extents)[0], max(spelling.extents)[1]
    before, after = passage.text[:start].rstrip("`"), passage.text[end:].lstrip("`")
    return passage.is_fence_head or is_quoted(spelling.source, before, after, fence)


def _with_claims(
    passage: Passage, spellings: list[Spelling], code: Regions, bare: dict[Spelling, Mention]
) -> Iterator[tuple[Spelling, Mention]]:
    if not spellings or (passage.is_fence_head and spellings[0].form != "symbol"):
        return
    text, quote = passage.text, passage.quote
    blanked = _blank(text, [extent for one in spellings for extent in one.extents])
    sentences = _sentences(blanked, code, spellings)
    bounds = [sentences.around(one.start) or (one.start, one.end) for one in spellings]
    sharing = Counter(bounds)
    wordings = {
        (start, end): (_tidy(text[start:end], quote), _tidy(_statement(blanked[start:end]), quote))
        for start, end in sharing
    }
    for spelling, sentence in zip(spellings, bounds, strict=True):
        claim, statement = wordings[sentence]
        own = statement if sharing[sentence] == 1 else ""
        if spelling.form == "symbol":
            beside = _STEP.split(spelling.numbers[1])
        else:
            beside = names_near(blanked, spelling, code, *sentence)
        mention = bare[spelling]._replace(
            claim=claim,
            statement=statement,
            sentence=passage.offset + sentence[0],
            names=beside or names_in(own),
            is_beside=bool(beside),
            clues=list(dict.fromkeys(beside + clues_near(blanked, spelling, own))),
        )
        yield spelling, mention


def _statement(blanked: str) -> str:
    statement = _LINK_REST.sub("]", blanked.replace("\0", ""))
    statement = _LEFTOVERS.sub("", _LEFTOVERS.sub("", statement))
    return "" if _LABEL_ONLY.fullmatch(statement) or _FIELD_NAME.fullmatch(statement) else statement


def _blank(text: str, ranges: list[tuple[int, int]], filler: str = "\0") -> str:
    pieces, position = [], 0
    for start, end in sorted(ranges):
        pieces += [text[position:start], filler * (end - max(start, position))]
        position = max(end, position)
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
