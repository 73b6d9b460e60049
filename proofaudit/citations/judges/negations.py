"""One spelling for a negation, so that "non-refundable" and "not refundable" compare equal."""

import re
from itertools import pairwise

from proofaudit.citations.text.words import term_keys, terms

# Most words that start with in- or dis- negate nothing: "income", "discover", "invaluable".
_PREFIXED = re.compile(
    r"\b(?P<twice>not )?(?P<prefix>non[-‐‑ ]?|un-?(?!til|less|der|it)"
    r"|(?:in|im(?=[mp])|il(?=l)|ir(?=r)|dis)(?!valuable|flammable|different)"
    r"(?=[a-z]{2,20}(?:ble|ive|ent|ate|al|ect|ete|ure|lar)\b|valid|allow|connect|agree|honest))"
    r"(?P<rest>[a-z]{4,}+)\b",
    re.IGNORECASE,
)
_BOUND = re.compile(r"\bnot? (?:(more|greater)|less|fewer) than\b", re.IGNORECASE)


def aligned_negations(claim: str, span: str) -> tuple[str, str]:
    """Both texts, with a prefix spelled as "not" where the other has the same word without it."""
    claim, span = (_BOUND.sub(_as_bound, text) for text in (claim, span))
    keys = _negated_by_prefix(claim, span) | _negated_by_prefix(span, claim)

    def spelled_out(word: re.Match[str]) -> str:
        if not term_keys(word["rest"]) & keys:
            return word[0]
        return word["rest"] if word["twice"] else f"not {word['rest']}"

    if not keys:
        return claim, span
    return _PREFIXED.sub(spelled_out, claim), _PREFIXED.sub(spelled_out, span)


def _as_bound(phrase: re.Match[str]) -> str:
    """The "no" of "no more than 12" does not deny the 12."""
    return "up to" if phrase[1] else "over"


def _negated_by_prefix(text: str, other: str) -> set[str]:
    words = {word[0].lower(): word for word in _PREFIXED.finditer(text)}
    if not words:
        return set()
    negated = {term.key for before, term in pairwise(terms(other)) if before.is_negation}
    prefixed = {word[0].lower(): term_keys(word["rest"]) for word in _PREFIXED.finditer(other)}
    known = negated.union(*prefixed.values())
    # "Un-" may reverse a verb instead, but "non-" always negates.
    known_to_non = known | term_keys(other)
    return {
        key
        for written, word in words.items()
        if written not in prefixed
        for key in term_keys(word["rest"])
        if key in (known_to_non if word["prefix"].lower().startswith("non") else known)
    }
