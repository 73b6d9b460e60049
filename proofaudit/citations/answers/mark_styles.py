"""The ways in which models write a citation, each brought to what would stand inside `[…]`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

# Stands in the text for the native citation of this index. Both are private characters.
NATIVE_MARK = "\ue300{}\ue301"

_LABEL = r"(?:sources?|docs?|documents?|refs?|references?|cite|citations?)"
_LINK = r"(?:\((?P<link>(?:[^()\s]++|\([^()\s]*+\))*+)(?: \"[^\"\n]*+\")?\))?"
_BODY = r"(?P<body>[^\[\]【】\n]{1,500}+)"
# After a unit, a variable or a figure, a raised number is a power: m², x², 10³.
_NO_POWER = r"(?:(?<=[^\W\d]{3})|(?<=[\s.,;:!?\"”*>]))"
_RAISED = r"[¹²³⁴-⁹][⁰¹²³⁴-⁹˒]{0,20}+"
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒", "0123456789,")


class PossibleMark(NamedTuple):
    """What may be a citation. `body` is None for a mark that is only to be taken out."""

    start: int
    end: int
    raw: str
    body: str | None
    link: str | None


def _tokens(match: re.Match[str]) -> str:
    """OpenAI's private characters, between ids and an optional `L8-L13`."""
    return re.sub("\ue202(?=L\\d)", ":", match["body"]).replace("\ue202", ", ")


def _search_result(match: re.Match[str]) -> str:
    """OpenAI's `【4:0†source】` is result 0 of message 4, and `【2†L3-L5】` lines of source 2."""
    position = int(match["result"]) + 1 if match["result"] else match["number"]
    return f"{position}:{match['lines']}" if match["lines"] else str(position)


def _body(match: re.Match[str]) -> str:
    return match["body"].strip("^\\")


_Style = tuple[str, Callable[[re.Match[str]], str | None]]
# Where two start at one place, the first wins.
_STYLES: tuple[_Style, ...] = (
    (NATIVE_MARK.format(r"\d+"), lambda match: match[0]),
    (r"\[cite_start\]", lambda _: None),
    ("\ue200cite\ue202(?P<body>[^\ue200\ue201]{1,500}+)\ue201", _tokens),
    (
        r"[【\[](?P<number>\d{1,9})(?::(?P<result>\d{1,9}))?†"
        r"(?:(?P<lines>L\d+(?:-L\d+)?)|(?P<link>[^【】\[\]\n]{0,500}+))[】\]]",
        _search_result,
    ),
    (
        r"<sup>(?:<a [^<>]*+>)?\[(?P<body>[^<>\[\]\n]{1,500}+)\](?:</a>)?" + _LINK + "</sup>",
        _body,
    ),
    (_NO_POWER + r"<sup>(?:<a [^<>]*+>)?(?P<body>\d[\d, –-]{0,50}+)(?:</a>)?</sup>", _body),
    (r"<(?P<tag>cite|ref|source)>(?P<body>[^<>\n]{1,100}+)</(?P=tag)>", _body),
    (
        rf"(?<=[.,;!?”]){_RAISED}(?!\S)|(?<=[^\W\d]{{3}}){_RAISED}(?![^.,;])",
        lambda match: match[0].translate(_SUPERSCRIPTS),
    ),
    (rf"\((?:see )?(?P<body>{_LABEL}(?::|[ #_]*+\d)[^()\[\]\n]{{0,200}}+)\)", _body),
    (r"(?<=according to )(?P<body>source \d{1,3})\b", _body),
    (rf"\[\[{_BODY}\]\]{_LINK}", _body),
    (rf"\[\[{_BODY}\]{_LINK}\]", _body),
    (rf"\\?[\[【]{_BODY}[\]】]{_LINK}", _body),
)
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _STYLES]
_CODE = re.compile(r"`[^`\n]*+`")
# `items[0]` cites nothing, and ChatGPT's `[oaicite:0]` counts in a list that is not exported.
_PASSED_OVER = re.compile(rf"{_CODE.pattern}|\[oaicite:\d+\]")

_LOOKS_CITED = re.compile(
    rf"[\[(【]\^?{_LABEL}(?::|[ #_]*+\d)[^()\[\]【】\n]{{0,200}}+[\])】]"
    r"|[\[【][^\[\]【】\n†]{0,100}+†[^\[\]【】\n]{0,100}+[\]】]"
    r"|\[\^\w{1,100}+\^?\]|\[(?:source|citation)\]|\[oaicite:\d+\]"
    r"|\ue200[^\ue201]{0,200}+|\b(?:cite)?turn\d+[a-z]+\d+"
    r"|<(?:cite|citation|ref|source|co)\b[^<>\n]{0,200}+>"
    r"|\(\[[^\[\]\n]{1,200}+\]\(https?://[^\s()]*+\)\)",
    re.IGNORECASE,
)
_AUTHOR_AND_YEAR = re.compile(
    r"[(\[][A-Z][\w-]+(?: et al\.,?|(?: (?:and|&) [A-Z][\w-]+)?,) (?:19|20)\d\d[a-z]?[)\]]"
)


def candidates(text: str) -> Iterator[PossibleMark]:
    """In order, and apart."""
    found = [(match, _body) for match in _PASSED_OVER.finditer(text)]
    every = [*found, *((m, read) for pattern, read in _PATTERNS for m in pattern.finditer(text))]
    end = 0
    for match, read in sorted(every, key=lambda pair: pair[0].start()):
        if match.start() >= end:
            end = match.end()
            if match.re is not _PASSED_OVER:
                yield PossibleMark(
                    *match.span(), match[0], read(match), match.groupdict().get("link")
                )


def look_alikes(claim: str, is_cited: bool) -> list[str]:
    """What is left in a claim that looks like a citation, once those that were read are out."""
    text = _CODE.sub("", claim)
    return _LOOKS_CITED.findall(text) + ([] if is_cited else _AUTHOR_AND_YEAR.findall(text))
