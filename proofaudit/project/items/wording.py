"""Faults in the English of a requirement that can be told from its words alone."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from proofaudit.model.requirement import Requirement
from proofaudit.project.project import Project

Flaws = Callable[[str], Iterable[str]]
"""A phrase for each fault of a statement, to follow the requirement's id."""

VAGUE_WORDS = frozenset(
    [
        "adequate",
        "adequately",
        "and so on",
        "and/or",
        "appropriate",
        "appropriately",
        "as necessary",
        "as needed",
        "as soon as possible",
        "best practice",
        "best practices",
        "but not limited to",
        "easily",
        "easy",
        "efficient",
        "efficiently",
        "etc",
        "flexible",
        "if necessary",
        "if possible",
        "intuitive",
        "promptly",
        "quickly",
        "reasonable",
        "reasonably",
        "robust",
        "seamless",
        "seamlessly",
        "state-of-the-art",
        "sufficient",
        "sufficiently",
        "suitable",
        "timely",
        "user friendly",
        "user-friendly",
        "where possible",
    ]
)

# After a digit, " means inches and opens nothing.
_QUOTED = re.compile(r"```.*?```|``?[^`]*``?|(?<!\d)\"[^\"\n]*\"|“[^”\n]*”", re.S)
_EMPHASIS = re.compile(r"\*+|\b_+|_+\b")
_MODAL = re.compile(r"\b(?:shall|must|should|will)\b", re.I)
_BINDING = re.compile(r"\b(?:shall|must)\b", re.I)
_SHALL = re.compile(r"\bshall\b", re.I)
_OPEN_POINT = re.compile(
    r"\b(?:TB[CDRS]|TBD_?\d+|[Tt]bd|TODO|FIXME)\b|\b(?i:t\.b\.[cd])\b|\?{3}"
    r"|\b(?i:to be (?:decided|determined|confirmed))(?= *(?:[.,;)]|$))"
)
# "Count the TBD/TBC fields" is about open points, and is none.
_MARKERS_AS_SUBJECT = re.compile(r"\bTB[CDRS](?:(?:/|, | and | or )TB[CDRS])+")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])|\n\s*\n")
_CLAUSE = re.compile(r"(?:^|, )(where|while|when|if)\b", re.I)
_OTHER_OPENER = re.compile(r"(?:upon|on|after|before|once|whenever|during|in case|unless)\b", re.I)
_LATE_CONDITION = re.compile(r"(?<!\bas)(?<!\beven)(?<!\bdetect) (when|whenever|if)\b", re.I)
_CLAUSE_ORDER = {"where": 0, "while": 1, "when": 2, "if": 2}


def statements(project: Project, types: Collection[str]) -> Iterator[tuple[Requirement, str]]:
    """The description of each live item of these types, without what it quotes.

    Stakeholders' needs and assumptions are not written as obligations.
    """
    for item in project.live:
        is_obligation = item.spec.type != "stakeholder" and item.req_type != "assumption"
        if is_obligation and item.type in types and item.description.strip():
            yield item, unquoted(item.description)


def unquoted(text: str) -> str:
    return _EMPHASIS.sub("", _QUOTED.sub("…", text))


def no_obligation(text: str) -> Iterator[str]:
    if not _BINDING.search(text):
        yield "has neither “shall” nor “must”"


def several_obligations(text: str) -> Iterator[str]:
    if (count := len(_SHALL.findall(text))) > 1:
        yield f"has “shall” {count} times"


def open_points(text: str) -> Iterator[str]:
    words = _OPEN_POINT.findall(_MARKERS_AS_SUBJECT.sub("", text))
    return (f"has an open point: “{word}”" for word in dict.fromkeys(words))


def vague_words(words: Iterable[str] = VAGUE_WORDS) -> Flaws:
    choices = "|".join(re.escape(x).replace(r"\ ", r"\s+") for x in sorted(words, reverse=True))
    pattern = re.compile(rf"(?<![\w/-])(?:{choices or '(?!)'})(?![\w/-])", re.I)

    def flaws(text: str) -> Iterator[str]:
        """A note or an example beside the obligation may be as loose as it likes."""
        binding = " ".join(filter(_MODAL.search, _SENTENCE_END.split(text))) or text
        found = (" ".join(word.lower().split()) for word in pattern.findall(binding))
        return (f"has the vague wording “{word}”" for word in dict.fromkeys(found))

    return flaws


def ears_departures(text: str) -> Iterator[str]:
    """Of the first sentence with "shall". A statement with none is `no_obligation`'s to report."""
    sentence = next(filter(_SHALL.search, _SENTENCE_END.split(text)), "")
    before, _, after = (_SHALL.sub("shall", " ".join(sentence.split()))).partition("shall")
    clauses = [word.lower() for word in _CLAUSE.findall(before)]
    ranks = [_CLAUSE_ORDER[word] for word in clauses]
    if opener := _OTHER_OPENER.match(before):
        yield f"opens with “{opener[0]}”, not with Where, While, When or If"
    elif ranks != sorted(ranks):
        yield "does not have its clauses in the order Where, While, When or If"
    elif clauses[-1:] == ["if"] and not re.search(r"\bthen\b", before, re.I):
        yield "has “If” with no “then”"
    elif not clauses and (late := _LATE_CONDITION.search(re.split(r"[;:(]", after)[0])):
        yield f"has its “{late[1].lower()}” clause after the response"
