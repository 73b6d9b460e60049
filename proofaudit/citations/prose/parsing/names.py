"""The names from code that a sentence ties to a citation."""

import re

from proofaudit.citations.prose.parsing.file_names import looks_like_file
from proofaudit.citations.prose.parsing.spellings import Regions, Spelling
from proofaudit.citations.text.words import identifiers

# No part of `SYS-REQ-035` is a symbol.
_WORD = re.compile(r"(?<![\w-])[^\W\d]\w++(?!-\w)")
_SHAPED = r"(?:[^\W\d]\w*+\.)*+(?=\w*?(?:[^\W_]_[^\W_]|[a-z][A-Z]|\w\(\)))\w++(?:\(\))?"
_KIND = r"(?:\s++(?:function|method|class|struct|type|interface|constant|field|helper|test))?"
_JOIN = (
    rf"{_KIND},?\s*+(?:(?:is\s++)?(?:(?:defined|declared|implemented)\s++)?(?:at|in)\s++)?"
    r"[(\[]{0,2}(?:see\s++)?`?$"
)
_BEFORE = re.compile(rf"(?:`([^`\0]{{1,200}}+)`\**+|(?<![\w.`/-])({_SHAPED})){_JOIN}")
_AFTER = re.compile(rf"`?\s++(?:(?:[—–-]\s++)?`([^`\0]{{1,300}}+)`|({_SHAPED})(?![\w/-]))")
_QUALIFIED = re.compile(r"(?:\w++(?:\.|::))++(\w++)(?:\(\))?")
_LINK_LABEL = re.compile(rf"\[(?:`([^`\0]{{1,200}}+)`|({_SHAPED}))\]\(<?$")
_BRACKETS_AFTER = re.compile(r"`?\s?\(([^()\0]{0,200}+(?:\(\)[^()\0]{0,200}+)*+)\)")
_QUOTED = re.compile(r"`([^`\0]{2,200}+)`")
_REACH = 250


def names_near(blanked: str, spelling: Spelling, code: Regions, start: int, end: int) -> list[str]:
    """The names in `a.go:3 Name`, `Name` (a.go:3), `Name` at a.go:3, or [`Name`](a.go#L3).

    `blanked` has NULs for its citations, and the sentence runs from `start` to `end`.
    """
    first = min(s.start for s in (spelling, *spelling.echoes))
    if spelling.form == "listed" or blanked.startswith((",\0", ", \0"), spelling.end):
        return []  # A name beside a list need not be in each of its members.
    span = code.around(first)
    if span and not spelling.wide and (inside := _words(blanked[spelling.end : span[1]][:_REACH])):
        return inside
    names = []
    before = max(start, first - _REACH)
    for match in (
        _AFTER.match(blanked, spelling.end, end),
        _LINK_LABEL.search(blanked, before, first) or _BEFORE.search(blanked, before, first),
    ):
        # Between two code spans, the backticks pair up the wrong way round.
        if match and (match[2] or code.around(match.start(1))):
            names += _words(match[1] or match[2])
        if match and match.re is _BEFORE and blanked.endswith("/", 0, match.start()):
            return []  # `Get`/`Set` at a.go:3 and :9
    return names


def clues_near(blanked: str, spelling: Spelling, statement: str) -> list[str]:
    """The names and code in brackets right after a citation, or else in `statement`."""
    brackets = _BRACKETS_AFTER.match(blanked, spelling.end)
    for text in (brackets[1] if brackets else "", statement):
        code = [code for code in _QUOTED.findall(text) if not looks_like_file(code)]
        words = [word for one in code for word in _words(one)] + names_in(_QUOTED.sub("", text))
        if clues := words + [one for one in code if " " in one.strip()]:
            return clues
    return []


def names_in(statement: str) -> list[str]:
    """Every name from code in a sentence, but not the parts of file names."""
    words = (word for word in statement.split() if not looks_like_file(word.strip("`.,;()")))
    return [name for name in identifiers(" ".join(words)) if len(name) > 1]


def _words(code: str) -> list[str]:
    code = code.partition("\0")[0].strip()
    if looks_like_file(code):
        return []
    qualified = _QUALIFIED.fullmatch(code)
    return _WORD.findall(qualified[1] if qualified else code)
