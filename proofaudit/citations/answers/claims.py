"""An answer as atomic claims, each with the citations that stand for it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from proofaudit.citations.answers.answer_format import Extent
from proofaudit.citations.answers.mark_styles import NATIVE_MARK
from proofaudit.citations.answers.markers import MarkerReader
from proofaudit.citations.result import Citation
from proofaudit.citations.text.sentences import sentence_bounds
from proofaudit.citations.text.words import terms
from proofaudit.readers.io.text import split_lines
from proofaudit.readers.markdown import MarkdownBlock, markdown_blocks

# Those that Markdown takes for text: "•", and a list that starts mid-paragraph at 2 or more.
_BULLET = re.compile(r"(?:•|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"#{1,6}\s|\*\*[^*]+\*\*:?$")
_BIBLIOGRAPHY = re.compile(r"[#* (]*+(?:sources?|references?|citations?)[:* )]*+\.?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^?\d+\]:")
# Under "References", "[1] A title" or a link lists a source; it does not cite it.
_LISTED_SOURCE = re.compile(r"\[\^?\d+\](?::|\s++(?!\[\^?\d+\]))|\[[^\d\]][^\]]*+\]\(|https?://")
_COURTESY = re.compile(r"(?:yes|no|sure|certainly|of course|okay)[.!]?", re.IGNORECASE)
_ATTRIBUTION = re.compile(
    r"(?:according to|as (?:\w+ )?(?:in|by)|based on|per|in|see)"
    r"(?: (?:the )?(?:source|document)s?)?",
    re.IGNORECASE,
)
_SOURCES_SAY = re.compile(
    r"(?:according to|based on) the (?:provided )?(?:source|document|context|search result)s?"
    r"(?: provided)?, ",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d]")
_JOINT = re.compile(r"[\s,;:—–]*+(?:(?:and|but|while|whereas|yet|so)\b\s*)?")
_NEW_CLAUSE = re.compile(r"\s*+(?:;|,?\s*+(?:and|but|while|whereas|yet|so|which)\b)")
_VERB = r"(?:is|are|was|were|has|have|had|can|cannot|will|does|did)"
_CLAUSE_BREAK = re.compile(
    rf"; |,? (?:and|but) (?=(?:{_VERB}|it|he|she|they|we) )|, (?:but|whereas|while) |, and (?=the )"
)
_SUBJECT = re.compile(rf"((?:[^\s,]+ ){{1,6}}?){_VERB} ")
_STARTS_WITH_VERB = re.compile(rf"{_VERB} ")
_FEWEST_TERMS = 2
_WRAPPED_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    paragraph_index: int
    citations: tuple[Citation, ...] = ()


@dataclass(slots=True)
class _Piece:
    text: str
    citations: list[Citation] = field(default_factory=list)


# Implements: SW-REQ-320
def split_claims(
    answer: str,
    source_ids: Collection[str] = (),
    source_texts: Sequence[str] = (),
    aliases: Collection[str] = (),
    native: Sequence[tuple[Extent, Citation]] = (),
) -> list[Claim]:
    """Split at sentences, at citations inside one, and at clauses that can stand alone.

    Headings, questions and lead-ins claim nothing unless they cite something.
    """
    reader = MarkerReader(answer, source_ids, source_texts, aliases, [c for _, c in native])
    pieces: list[tuple[int, _Piece]] = []
    for paragraph, block in _blocks(_with_marks(answer, [extent for extent, _ in native])):
        for sentence in _sentences(block, reader):
            for piece in _cited_parts(sentence):
                if not re.search(r"\w", piece.text) or _BIBLIOGRAPHY.fullmatch(piece.text):
                    if pieces:
                        pieces[-1][1].citations += piece.citations
                    elif piece.citations:
                        pieces.append((paragraph, piece))
                elif piece.citations or _asserts_something(piece.text):
                    pieces.append((paragraph, piece))
    # What a native citation covers is a claim, even in a place where no mark is looked for.
    placed = {id(citation) for _, piece in pieces for citation in piece.citations}
    for (start, end), citation in native:
        if id(citation) not in placed:
            pieces.append((0, _Piece(start.select(answer, end), [citation])))
    return [
        Claim(clause, paragraph, tuple({str(c): c for c in piece.citations}.values()))
        for paragraph, piece in pieces
        for clause in _clauses(piece.text)
    ]


def _with_marks(answer: str, extents: Sequence[Extent]) -> str:
    """With a mark for each native citation, after each sentence that it covers."""
    places = []
    for index, (start, end) in enumerate(extents):
        covered = start.select(answer, end)
        sentences = [(stop, covered[first:stop]) for first, stop in sentence_bounds(covered)]
        stops = [
            stop for stop, text in sentences if _LETTER.search(text) and _asserts_something(text)
        ]
        for stop in stops or [len(covered)]:
            # A mark after a blank line would stand apart from its claim.
            at = start.number + stop
            while at and answer[at - 1] in " \t\r\n|":
                at -= 1
            places.append((at, NATIVE_MARK.format(index)))
    marked, cursor = [], 0
    for at, mark in sorted(places, key=lambda place: place[0]):
        marked += [answer[cursor:at], mark]
        cursor = at
    return "".join(marked) + answer[cursor:]


def _blocks(answer: str) -> Iterator[tuple[int, str]]:
    """Paragraphs, list items and table rows, unwrapped, each with the index of its paragraph."""
    blocks: list[tuple[int, list[str]]] = []
    paragraph, previous_end, in_bibliography = 0, 0, False
    for block in markdown_blocks(answer, forgiving=True):
        if blocks and block.lines.start > previous_end + bool(block.header):
            paragraph = blocks[-1][0] + 1
        previous_end = block.lines.stop
        is_open = False
        for line in _lines(block, answer):
            bullet = _BULLET.match(line)
            text = line[bullet.end() :] if bullet else line
            if _BIBLIOGRAPHY.fullmatch(line):
                in_bibliography, is_open = True, False
            elif not (_LISTED_SOURCE if in_bibliography else _FOOTNOTE).match(text):
                stands_alone = bool(_HEADING.match(line)) or line.startswith("|")
                if is_open and not bullet and not stands_alone and _wraps(blocks[-1][1][-1], text):
                    blocks[-1][1].append(text)
                else:
                    blocks.append((paragraph, [text]))
                is_open = not stands_alone and not line.endswith(":")
    return ((index, " ".join(lines)) for index, lines in blocks)


def _lines(block: MarkdownBlock, answer: str) -> list[str]:
    # A table drops the cells beyond its header's, where a citation may stand.
    text = answer[block.start : block.end] if block.kind == "row" else block.text
    lines = [] if block.kind == "fence" else list(filter(None, map(str.strip, split_lines(text))))
    is_heading = block.kind == "heading" or (block.kind == "row" and not block.header)
    return [f"# {line}" for line in lines] if is_heading else lines


def _wraps(line: str, following: str) -> bool:
    return len(line) >= _WRAPPED_LENGTH or line.endswith(",") or not following[:1].isupper()


def _sentences(block: str, reader: MarkerReader) -> Iterator[list[_Piece]]:
    """Each sentence, cut after every run of citations. One after a full stop looks back."""
    texts, anchors = [], []
    length = cursor = 0
    for marker in reader.find(block):
        texts.append(block[cursor : marker.start].rstrip())
        length += len(texts[-1])
        cursor = marker.end
        if texts[-1].endswith("(") and block.startswith(")", cursor):
            texts[-1] = texts[-1][:-1] + " "
            cursor += 1
        anchors.append((length, marker.citations))
    text = "".join(texts) + block[cursor:]
    bounds = sentence_bounds(text) or [(0, 0)]
    anchors.reverse()
    for (start, end), (following, _) in zip(bounds, [*bounds[1:], (len(text) + 1, 0)], strict=True):
        pieces: list[_Piece] = []
        while anchors and anchors[-1][0] < max(following, end + 1):
            # In "Cats purr [2]. [1] says more", the second citation starts a sentence.
            if pieces and anchors[-1][0] == end and text[following : following + 1].islower():
                break
            at, citations = anchors.pop()
            if not pieces or text[start:at].strip(" ,;"):
                pieces.append(_Piece(text[start:at]))
            pieces[-1].citations += citations
            start = max(start, at)
        yield [*pieces, _Piece(text[start:end])]


def _cited_parts(sentence: list[_Piece]) -> list[_Piece]:
    """Join the cuts of a sentence that are no claim on their own to their neighbours."""
    parts = [sentence[0]]
    for piece in sentence[1:]:
        last = parts[-1]
        if _ATTRIBUTION.fullmatch(last.text.strip()):
            last.text = ""
        is_own_claim = bool(_NEW_CLAUSE.match(piece.text)) and _has_terms(piece.text)
        is_lead_in = len(parts) == 1 and not _has_terms(last.text)
        # Cited phrase by phrase, "in 1993" alone would fit any source that has the year.
        adds_source = piece.citations and piece.citations != last.citations
        joint = is_lead_in and piece.citations and _CLAUSE_BREAK.search(piece.text)
        if joint:
            last.text += piece.text[: joint.start()]
            parts.append(_Piece(piece.text[joint.end() :], piece.citations))
        elif is_lead_in or not (is_own_claim or (adds_source and _has_terms(piece.text, 1))):
            last.text += piece.text
            last.citations += piece.citations
        else:
            parts.append(piece)
    for part in parts:
        part.text = _with_subject(_tidy(part.text), parts[0].text)
    return parts


def _clauses(text: str) -> list[str]:
    clauses = []
    start = scanned = depth = quotes = 0
    for joint in _CLAUSE_BREAK.finditer(text):
        passed, scanned = text[scanned : joint.start()], joint.start()
        depth += passed.count("(") + passed.count("“") - passed.count(")") - passed.count("”")
        quotes += passed.count('"') + passed.count("`")
        left, right = text[start : joint.start()][-200:], text[joint.end() : joint.end() + 200]
        if depth <= 0 and quotes % 2 == 0 and _has_terms(left) and _has_terms(right):
            clauses.append(text[start : joint.start()])
            start = joint.end()
    return [_with_subject(_tidy(clause), text) for clause in [*clauses, text[start:]]]


def _with_subject(clause: str, sentence: str) -> str:
    """Of "The tower is old and is tall", the second clause becomes "The tower is tall"."""
    subject = _STARTS_WITH_VERB.match(clause) and _SUBJECT.match(sentence)
    return subject[1] + clause if subject else clause


def _tidy(text: str) -> str:
    joint = _SOURCES_SAY.match(text) or _JOINT.match(text)
    text = " ".join(text[joint.end() if joint else 0 :].split())
    return re.sub(r" ([.,;!?])(?= |$)", r"\1", text).rstrip(" ,;")


def _has_terms(text: str, fewest: int = _FEWEST_TERMS) -> bool:
    return len(list(islice(terms(text[:1000]), fewest))) == fewest


def _asserts_something(text: str) -> bool:
    is_aside = _HEADING.match(text) or _COURTESY.fullmatch(text) or text.endswith(("?", ":"))
    return not is_aside and _has_terms(text, 1)
