"""The citation marks of a retrieval answer: `[2]`, `[1][3]`, `[1, 3]`, `[doc:12-14]`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from proofaudit.citations.answers.mark_styles import NATIVE_MARK, PossibleMark, candidates
from proofaudit.citations.result import Citation

_ANY_BRACKETS = re.compile(r"\[([^\[\]\n]{1,500}+)\]")
_RANGE = r"L?(?P<first>[0-9]{1,9})(?: ?[-–—] ?L?(?P<last>[0-9]{1,9}))?"
_NUMBERS = re.compile(_RANGE)
_LABELS = (
    r"(?:source[ _]|doc[ _])?id|sources?|src|docs?|documents?|refs?|references?|cite|citations?"
    r"|chunk|context|passage|web|(?-i:S)(?=\d)|#"
)
_LABELLED = re.compile(rf"(?P<label>{_LABELS})(?:[ :=#_-]*+(?=\d)|(?<=\w\w): *+)(?P<rest>.+)", re.I)
_LABELLED_ZERO = re.compile(rf"[\[(](?:{_LABELS})[ :#_-]*+0[\]),]", re.IGNORECASE)
_SEARCH_RESULT = re.compile(r"\bturn0(?:file|search)(\d{1,9})")
_PAGE = re.compile(r"(?:pp?\.|pages?) ?[\d–-]+", re.IGNORECASE)
_LINES = re.compile(rf"(?P<source>.+):(?P<gap> ?){_RANGE}")
_SUBSCRIPTED = re.compile(r"(?:\w_\w+|\b[a-z]+[A-Z]\w*)$")
_USUAL_ID = re.compile(r"(?:doc|document|source|src|ref|chunk|passage)[-_#]?\d+", re.IGNORECASE)
_ID_NUMBER = re.compile(r"\b(?=[a-f]*+\d)[\da-f]{4,}\b|\d+")
_FILE_ID = re.compile(r"\S+\.[a-z]{2,4}|\w+://\S+")
_NAME = re.compile(r"\w[\w./#-]+")
_EDITORIAL = re.compile(
    r"sic|redacted|edited|updated?|deprecated|optional|required|todo|tbd|citation needed"
    r"|emphasis \w+",
    re.IGNORECASE,
)
_CLOSES_CLAUSE = re.compile(r"\)?(?:[.!?;](?!\w)|[。！？]|$| ?[\[【])")
_NEXT_SENTENCE = re.compile(r"[.!?]\s++\w|[。！？]\w")
_VALUE_NOUN = re.compile(r"range|interval|array|list|vector|tuple|shape|=")
_LAST_WORD = re.compile(r"(\w++|=)(?: (?:of|is))?[\s`*]*+$")
_YEARS = range(1500, 2100)
_LONGEST_RUN = 50
_REACH = 40


@dataclass(frozen=True, slots=True)
class CitationMark:
    start: int
    end: int
    citations: tuple[Citation, ...]


class MarkerReader:
    """Tells citations from other brackets, by the ids and the texts of an answer's sources."""

    def __init__(
        self,
        answer: str,
        ids: Collection[str] = (),
        texts: Sequence[str] = (),
        aliases: Collection[str] = (),
        native: Sequence[Citation] = (),
    ) -> None:
        """`aliases` are titles and addresses. `native` are those for which NATIVE_MARK stands."""
        self._has_ids = bool(ids)
        self._ids = {*ids, *aliases}
        self._texts = texts
        self._shapes = {_shape(name) for name in self._ids}
        self._has_phrases = any(" " in name for name in self._ids)
        self._native = {NATIVE_MARK.format(n): citation for n, citation in enumerate(native)}
        self._labels_start_at = 0 if _LABELLED_ZERO.search(answer) and "0" not in ids else 1

    def find(self, text: str) -> list[CitationMark]:
        markers: list[CitationMark] = []
        is_cited_later, following = False, len(text)
        for mark in reversed(list(candidates(text))):
            before = text[max(0, mark.start - _REACH) : mark.start]
            after = text[mark.end : mark.end + _REACH]
            is_cited_later = is_cited_later and not _NEXT_SENTENCE.search(text, mark.end, following)
            following = mark.start
            if mark.body is None or mark.body in self._native:
                native = (self._native[mark.body],) if mark.body else ()
                markers.append(CitationMark(mark.start, mark.end, native))
                continue
            # With native citations and no list of sources, a bracket has nothing to number.
            if self._native and not self._texts:
                continue
            if _SUBSCRIPTED.search(before) and mark.raw[1:-1].isdigit():
                continue
            # "(Reference 12)" may be a source's own words.
            if mark.raw.startswith("(") and any(mark.raw in source for source in self._texts):
                continue
            citations = self._citations(mark, mark.body.strip(), before, after)
            # The number before a dagger counts in a search that we cannot see, so its name wins.
            if mark.link in self._ids and (not citations or "†" in mark.raw):
                citations = [Citation(mark.raw, mark.link)]
            if citations and not self._is_quoted_value(mark.body, before, after, is_cited_later):
                markers.append(CitationMark(mark.start, mark.end, tuple(citations)))
                is_cited_later = True
        return markers[::-1]

    @cached_property
    def _quoted(self) -> dict[str, set[str]]:
        """What the sources have in brackets, and the words that it follows there."""
        quoted: dict[str, set[str]] = {}
        for text in self._texts:
            for match in _ANY_BRACKETS.finditer(text):
                word = _last_word(text[max(0, match.start() - _REACH) : match.start()])
                quoted.setdefault(match[1].replace(" ", ""), set()).add(word)
        return quoted

    def _is_quoted_value(self, body: str, before: str, after: str, is_cited_later: bool) -> bool:
        """A source may have reference marks of its own, so being in one is not enough."""
        body = body.replace(" ", "")
        is_subscript = before[-1:].isalnum() and not after.startswith("[")
        if (body.isdigit() and not is_subscript) or body in self._ids or body not in self._quoted:
            return False
        word = _last_word(before)
        if not body.isdigit() and (_VALUE_NOUN.fullmatch(word) or re.match("0[,;-]", body)):
            return True
        return is_cited_later and word in self._quoted[body]

    def _citations(self, mark: PossibleMark, body: str, before: str, after: str) -> list[Citation]:
        """Every member of a list, or none if any is not a citation."""
        raw, ids = mark.raw, self._ids
        found: list[Citation] = []
        source = None
        members = self._members(body)
        stands_as_citation = any(member in ids for member in members) or (
            len(members) == 1 and _closes_clause(mark, before, after)
        )
        first_position = 1
        for written in members:
            label, member = self._unlabelled(written)
            first_position = self._labels_start_at if label else first_position
            if member in ids and (label.endswith("id") or not member.isdigit()):
                found.append(Citation(raw, member))
            elif numbers := _NUMBERS.fullmatch(member):
                first, last = _ends(numbers)
                if source is not None:
                    found.append(Citation(raw, source, first, last))
                elif first in _YEARS:
                    if member not in ids and not (len(member) == 4 and self._has_year_like_ids):
                        return []
                    found.append(Citation(raw, member))
                else:
                    is_run = 0 <= last - first < _LONGEST_RUN
                    run = range(first, last + 1) if is_run else (first, last)
                    found += [Citation(raw, position=n + 1 - first_position) for n in run]
            elif (lines := _LINES.fullmatch(member)) and (
                not lines["gap"] or lines["source"] in ids or self._is_like_an_id(lines["source"])
            ):
                source = lines["source"]
                found.append(Citation(raw, source, *_ends(lines)))
            elif member in ids or self._is_invented(member, stands_as_citation, mark.link):
                found.append(Citation(raw, member))
            else:
                return []
        return found

    def _members(self, body: str) -> list[str]:
        if self._names_a_source(self._unlabelled(body)[1]):
            return [body]
        if not self._has_ids:
            body = _SEARCH_RESULT.sub(lambda result: str(int(result[1]) + 1), body)
        members = filter(None, map(str.strip, re.split(r"[,;，、]|(?<=\d) (?:and|&) ", body)))
        return [member for member in members if not _PAGE.fullmatch(member)]

    def _names_a_source(self, text: str) -> bool:
        lines = _LINES.fullmatch(text)
        return text in self._ids or bool(lines and lines["source"] in self._ids)

    def _unlabelled(self, member: str) -> tuple[str, str]:
        """`Source: 2` is ("source", "2"). Among sources that have ids, `doc7` is meant as one."""
        found = _LABELLED.fullmatch(member)
        is_id = self._has_ids and self._is_like_an_id(member.partition(":")[0])
        if not found or is_id or self._names_a_source(member):
            return "", member
        return found["label"].lower(), found["rest"]

    @cached_property
    def _has_year_like_ids(self) -> bool:
        return any(len(name) == 4 and name.isdigit() for name in self._ids)

    def _is_like_an_id(self, name: str) -> bool:
        return bool(_USUAL_ID.fullmatch(name)) or _shape(name) in self._shapes

    def _is_invented(self, name: str, stands_as_citation: bool, link: str | None) -> bool:
        """Whether a name that no source has is meant as an id, unlike `[sic]` or a link's label."""
        if self._is_like_an_id(name) and not (link and _FILE_ID.fullmatch(name)):
            return True
        is_name = _NAME.fullmatch(name.replace(" ", "") if self._has_phrases else name)
        is_text = _EDITORIAL.fullmatch(name) or name.replace(" ", "") in self._quoted
        return bool(self._ids and stands_as_citation and is_name and not is_text)


def _closes_clause(mark: PossibleMark, before: str, after: str) -> bool:
    is_attached = mark.link is not None or re.search(r"[A-Za-z\d_]$", before)
    follows_stop = before.rstrip().endswith((".", "。"))
    return not is_attached and bool(follows_stop or _CLOSES_CLAUSE.match(after))


def _shape(name: str) -> str:
    """What the ids of one series share: `doc1` and `Doc7`, or `faq.md` and `terms.pdf`."""
    return "." if _FILE_ID.fullmatch(name[-500:]) else _ID_NUMBER.sub("0", name.lower())


def _last_word(text: str) -> str:
    word = _LAST_WORD.search(text)
    return word[1].lower() if word else ""


def _ends(match: re.Match[str]) -> tuple[int, int]:
    return int(match["first"]), int(match["last"] or match["first"])
