"""Where a negation or a number leaves it open whether a sentence agrees with a claim.

These find no contradiction, so they can be broad: all that they cost is a confirmation.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from proofaudit.citations.text.words import Term, term_keys, terms

DENIALS = term_keys("avoid decline deny except fail forbid lack prevent prohibit refuse unable")
_CONTRAST = re.compile(r";|\b(?:but|whereas|while|although)\b")
# These are not always numbers, so they are none to the rest of the judge.
_LOOSE_NUMBER = re.compile(r"\b(?:one|once|twice|thrice|first|second|half)\b", re.IGNORECASE)


def doubt_about(claim: str, sentences: Sequence[str]) -> str | None:
    """None if any of the sentences, which are those most like the claim, leaves no doubt."""
    doubts = [_negation(claim, text) or _numbers(claim, text) for text in sentences]
    return doubts[0] if doubts and all(doubts) else None


def is_year(number: str) -> bool:
    return re.fullmatch(r"(?:1[5-9]|20)\d\d", number) is not None


def _negation(claim: str, sentence: str) -> str | None:
    shared = term_keys(claim) & term_keys(sentence)
    if shared and _polarities(claim, shared).isdisjoint(_polarities(sentence, shared)):
        return "only one of the claim and the span has a negation"
    return None


def _polarities(text: str, shared: frozenset[str]) -> set[bool]:
    """Whether a negation comes before a shared term, in the parts that have most of them."""
    parts = [(len(shared & term_keys(part)), part) for part in _CONTRAST.split(text)]
    most = max(count for count, _ in parts)
    return {_is_negated(list(terms(part)), shared) for count, part in parts if count == most}


def _is_negated(found: Sequence[Term], shared: frozenset[str]) -> bool:
    last = max((index for index, term in enumerate(found) if term.key in shared), default=0)
    return any(term.is_negation or term.key in DENIALS - shared for term in found[:last])


def _numbers(claim: str, sentence: str) -> str | None:
    claimed, stated = _numerals(claim), _numerals(sentence)
    for ours, theirs in product(sorted(claimed - stated), sorted(stated - claimed)):
        if is_year(ours) == is_year(theirs):
            return f"the claim has the number {ours}, and the span {theirs}"
    both = claimed & stated
    for alike in ({n for n in both if is_year(n)}, {n for n in both if not is_year(n)}):
        one, other = _numbers_before(claim, alike), _numbers_before(sentence, alike)
        if any(one[key] != other[key] for key in one.keys() & other.keys()):
            return "the span may give the same numbers for other things"
    return None


def _numerals(text: str) -> set[str]:
    loose = ("1" if word == "one" else word for word in _LOOSE_NUMBER.findall(text.lower()))
    return {*loose, *(term.key for term in terms(text) if term.is_number)}


def _numbers_before(text: str, numbers: set[str]) -> dict[str, str]:
    """For each word that the text has once, the last of `numbers` before it, if any."""
    found = list(terms(text))
    counts = Counter(term.key for term in found)
    before, last = {}, None
    for term in found:
        if term.key in numbers:
            last = term.key
        elif last and counts[term.key] == 1:
            before[term.key] = last
    return before
