"""The citation marks of a retrieval answer: `[2]`, `[1][3]`, `[1, 3]`, `[doc:12-14]`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from proofaudit.citations.result import Citation

# Code between backticks is matched so that it is passed over: `items[0]` cites nothing.
_BRACKETS = re.compile(
    r"`[^`\n]*+`|[\[【]\^?(?P<body>[^\[\]【】\n]{1,500}+)[\]】](?P<link>\([^()\s]*+\))?"
)
_ANY_BRACKETS = re.compile(r"\[([^\[\]\n]{1,500}+)\]")
_RANGE = r"L?(?P<first>[0-9]{1,9})(?: ?[-–—] ?L?(?P<last>[0-9]{1,9}))?"
_NUMBERS = re.compile(rf"(?i:(?:source|doc|document) )?{_RANGE}")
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
class Marker:
    start: int
    end: int
    citations: tuple[Citation, ...]


class MarkerReader:
    """Tells citations from other brackets, by the ids and the texts of an answer's sources."""

    def __init__(self, ids: Collection[str] = (), texts: Sequence[str] = ()) -> None:
        self._ids = ids
        self._texts = texts
        self._shapes = {_shape(name) for name in ids}
        self._has_phrases = any(" " in name for name in ids)

    def find(self, text: str) -> list[Marker]:
        markers: list[Marker] = []
        is_cited_later, following = False, len(text)
        for match in reversed(list(_BRACKETS.finditer(text))):
            if match["body"] is None:
                continue
            before = text[max(0, match.start() - _REACH) : match.start()]
            is_cited_later = is_cited_later and not _NEXT_SENTENCE.search(
                text, match.end(), following
            )
            following = match.start()
            if _SUBSCRIPTED.search(before) and match["body"].isdigit():
                continue
            citations = self._citations(match, before)
            if citations and not self._is_quoted_value(match, before, is_cited_later):
                markers.append(Marker(match.start(), match.end(), tuple(citations)))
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

    def _is_quoted_value(self, match: re.Match[str], before: str, is_cited_later: bool) -> bool:
        """A source may have reference marks of its own, so being in one is not enough."""
        body = match["body"].replace(" ", "")
        is_subscript = before[-1:].isalnum() and not match.string.startswith("[", match.end())
        if (body.isdigit() and not is_subscript) or body in self._ids or body not in self._quoted:
            return False
        word = _last_word(before)
        if not body.isdigit() and (_VALUE_NOUN.fullmatch(word) or re.match("0[,;-]", body)):
            return True
        return is_cited_later and word in self._quoted[body]

    def _citations(self, match: re.Match[str], before: str) -> list[Citation]:
        """Every member of a list, or none if any is not a citation."""
        raw, body, ids = match[0], match["body"].strip(), self._ids
        found: list[Citation] = []
        source = None
        whole = _LINES.fullmatch(body)
        is_one = body in ids or (whole and whole["source"] in ids)
        members = [body] if is_one else list(filter(None, map(str.strip, re.split("[,;]", body))))
        stands_as_citation = any(member in ids for member in members) or (
            len(members) == 1 and _closes_clause(match, before)
        )
        for member in members:
            if member in ids and not member.isdigit():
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
                    found += [Citation(raw, position=position) for position in run]
            elif (lines := _LINES.fullmatch(member)) and (
                not lines["gap"] or lines["source"] in ids or self._is_like_an_id(lines["source"])
            ):
                source = lines["source"]
                found.append(Citation(raw, source, *_ends(lines)))
            elif member in ids or self._is_invented(member, stands_as_citation, match["link"]):
                found.append(Citation(raw, member))
            else:
                return []
        return found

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


def _closes_clause(match: re.Match[str], before: str) -> bool:
    is_attached = match["link"] or re.search(r"[A-Za-z\d_]$", before)
    follows_stop = before.rstrip().endswith((".", "。"))
    return not is_attached and bool(follows_stop or _CLOSES_CLAUSE.match(match.string, match.end()))


def _shape(name: str) -> str:
    """What the ids of one series share: `doc1` and `Doc7`, or `faq.md` and `terms.pdf`."""
    return "." if _FILE_ID.fullmatch(name[-500:]) else _ID_NUMBER.sub("0", name.lower())


def _last_word(text: str) -> str:
    word = _LAST_WORD.search(text)
    return word[1].lower() if word else ""


def _ends(match: re.Match[str]) -> tuple[int, int]:
    return int(match["first"]), int(match["last"] or match["first"])
