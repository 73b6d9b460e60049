"""Disagreements that shared words hide: another number or name, a negation, a lost identifier."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, takewhile
from typing import NamedTuple

from proofaudit.citations.judges.doubts import DENIALS, doubt_about, is_year
from proofaudit.citations.judges.quantity_conflicts import quantity_conflict
from proofaudit.citations.text.sentences import split_sentences
from proofaudit.citations.text.words import Term, identifiers, term_keys, terms, whole_words

_OPPOSITE_WORDS = """
    accept/reject allow/forbid ascending/descending enable/disable faster/slower higher/lower
    increase/decrease larger/smaller legal/illegal maximum/minimum possible/impossible
    required/optional rose/fell succeed/fail synchronous/asynchronous true/false valid/invalid
    won/lost
"""
_OPPOSITES = {
    one.key: other.key
    for pair in _OPPOSITE_WORDS.split()
    for one, other in permutations(terms(pair))
}
_SENTENCES_COMPARED = 50
# A sentence contradicts a claim only if it has this share of the claim's words. Otherwise the two
# may state different facts. A negation needs more, since words do not show how far it reaches.
_SAME_SUBJECT = 0.4
_SAME_STATEMENT = 0.75
_TITLE_AS_SUBJECT = re.compile(r"([^\n.!?]{1,100})\n(?:It|They|He|She) ")
_CLAUSE_END = re.compile(r"[;:()]|,(?!\d)|\b(?:but|whereas|while|although)\b")
_ASSIGNMENT = re.compile(
    r"""\b([^\W\d]\w*+)["']?[ \t]*+(?::=|(?::[ \t]*+\w++[ \t]*+)?=|:)[ \t]*+(\d[\d_.]*+)"""
    r"[ \t]*+(?=$|[,;)}#]|//|\*[ \t]*+time\.)",
    re.MULTILINE,
)
# The same quantity in another unit: per cent, milliseconds, minutes, hours, days, KiB, MiB.
_UNIT_RATIOS = (1, 100, 1e3, 1e6, 1e9, 60, 6e4, 3600, 24, 86400, 1024, 1024**2, 1024**3)


class Objection(NamedTuple):
    """Why a span cannot be confirmed, however many words it shares with the claim."""

    reason: str
    is_contradiction: bool = False
    is_slight: bool = False
    """A doubt for which not even a strict judge fails the claim."""


def prose_objection(claim: str, span: str) -> Objection | None:
    claimed = list(terms(claim))
    keys = {term.key for term in claimed}
    sentences = [(text, list(terms(text))) for text in split_sentences(span)]
    present = {term.key for _, found in sentences for term in found}
    shared = [len(keys.intersection(term.key for term in found)) for _, found in sentences]
    most = max(shared, default=0)
    closest = [pair for pair, count in zip(sentences, shared, strict=True) if count == most]
    del closest[_SENTENCES_COMPARED:]
    texts = [text for text, _ in closest]
    # Terms of any sentence that is mostly about the claim, which may state a second fact.
    near = {
        term.key
        for (_, found), count in zip(sentences, shared, strict=True)
        if count >= max(2, most - 1) or count == most
        for term in found
    }
    words = {term.key for term in claimed if not (term.is_number or term.is_negation)}
    likeness = max((len(words & term_keys(text)) for text in texts), default=0) / (len(words) or 1)
    for _, found in closest:
        if swap := _substitution(claimed, found, present, near) or _opposite(claimed, found, near):
            reason = f"the claim says {swap[0].written} where the span says {swap[1].written}"
            return Objection(reason, likeness >= _SAME_SUBJECT)
    if conflict := quantity_conflict(claim, span, texts):
        return Objection(conflict, likeness >= _SAME_SUBJECT or not words)
    flips = [_flipped_negation(claim, text) for text in texts]
    if flips and flips[0] and all(flips):
        return Objection(flips[0], likeness >= _SAME_STATEMENT)
    names = [term.written for term in claimed if term.is_name and term.key not in present]
    if names and (titled := _TITLE_AS_SUBJECT.match(span)) and not keys & term_keys(titled[1]):
        return Objection(f"the claim is about {names[0]}, and the span about {titled[1]}", True)
    if numbers := [t.written for t in claimed if _is_quantity(t) and t.key not in present]:
        return Objection(f"the span does not have the number {numbers[0]}")
    for name in identifiers(claim):
        if not term_keys(name) <= present:
            return Objection(f"the span does not mention {name}")
    doubt = doubt_about(claim, texts)
    return Objection(doubt, is_slight=True) if doubt else None


def code_conflict(claim: str, span: str) -> str | None:
    """Set only when the claim gives one number for a name, and the code assigns it another."""
    numbers = [term for term in terms(claim) if term.is_number]
    if len(numbers) != 1 or numbers[0].key in term_keys(span):
        return None
    for name, value in _ASSIGNMENT.findall(span):
        if _states_value(claim, name, numbers[0]) and not _same_quantity(numbers[0].key, value):
            return f"the claim says {numbers[0].written} where the code sets {name} to {value}"
    return None


def _states_value(claim: str, name: str, number: Term) -> bool:
    if name not in whole_words(claim) or any(term.is_negation for term in terms(claim)):
        return False
    verb = r"(?:=|is|equals|of|(?:is set|defaults|is fixed) (?:to|at))"
    pattern = rf"\b{re.escape(name)}`? {verb} `?{re.escape(number.written)}\b"
    return re.search(pattern, claim) is not None


def _same_quantity(one: str, other: str) -> bool:
    try:
        low, high = sorted((float(one), float(other)))
    except ValueError:
        return True
    return any(abs(low * ratio - high) < 1e-9 for ratio in _UNIT_RATIOS)


def _is_quantity(term: Term) -> bool:
    """A source often leaves a recent year, or a count in words, to its context."""
    is_recent_year = is_year(term.key) and term.key >= "1900"
    return term.is_number and term.written[0].isdigit() and not is_recent_year


def _substitution(
    claimed: Sequence[Term], found: Sequence[Term], present: set[str], near: set[str]
) -> tuple[Term, Term] | None:
    """A number or name of the claim, and the different one between the same words in the span."""
    keys = {term.key for term in claimed}
    slots: dict[tuple[tuple[bool, ...], str, str], Term] = {}
    for before, other, after in _with_neighbours(found):
        if other.key not in keys:
            for sides in ((before, after), (before, ""), ("", after)):
                slots.setdefault((_kind(other), *sides), other)
    for before, term, after in _with_neighbours(claimed):
        if term.key in (near if _is_quantity(term) else present):
            continue
        places = [(before, after)] if term.is_name else []
        if term.is_number:
            # What follows a count is its unit, so another unit means another fact.
            places = [("", after), (before if is_year(term.key) or not after else "", "")]
        for sides in filter(any, places):
            if (slot := (_kind(term), *sides)) in slots:
                return term, slots[slot]
    return None


def _opposite(
    claimed: Sequence[Term], found: Sequence[Term], near: set[str]
) -> tuple[Term, Term] | None:
    if any(term.is_negation for term in (*claimed, *found)):
        return None
    keys = {term.key for term in claimed}
    others = {term.key: term for term in found if term.key not in keys}
    words = {term.written.lower(): term for term in others.values()}
    for term in claimed:
        if term.key not in near:
            word = term.written.lower()
            other = others.get(_OPPOSITES.get(term.key, "")) or (
                words.get(f"un{word}") or words.get(word.removeprefix("un"))
            )
            if other:
                return term, other
    return None


def _kind(term: Term) -> tuple[bool, bool, bool]:
    return term.is_name, term.is_number, is_year(term.key)


def _with_neighbours(found: Sequence[Term]) -> Iterator[tuple[str, Term, str]]:
    keys = ["", *(term.key for term in found), ""]
    return zip(keys, found, keys[2:], strict=False)


def _flipped_negation(claim: str, sentence: str) -> str | None:
    for one, other, reason in (
        (claim, sentence, "the claim negates “{}” and the span does not"),
        (sentence, claim, "the span negates “{}” and the claim does not"),
    ):
        clauses = [list(terms(clause)) for clause in _CLAUSE_END.split(other)]
        affirmed = {term.key for clause in clauses for term in takewhile(_affirms, clause)}
        negated, plain = _negated_terms(one)
        for term in negated:
            if term.key in affirmed and term.key not in plain:
                return reason.format(term.written)
    return None


def _affirms(term: Term) -> bool:
    return not term.is_negation and term.key not in DENIALS


def _negated_terms(text: str) -> tuple[list[Term], set[str]]:
    """The terms that follow a negation, and the keys of all the others."""
    negated, plain = [], set()
    for clause in _CLAUSE_END.split(text):
        for before, term, _ in _with_neighbours(list(terms(clause))):
            if before == "not":
                negated.append(term)
            else:
                plain.add(term.key)
    return negated, plain
