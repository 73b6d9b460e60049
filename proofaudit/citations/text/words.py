"""Text as the terms that a claim and its evidence can share: word stems, numbers, identifiers."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

_FUNCTION_WORDS = """
    a about after again against all along already also although am among an and another any are
    around as at be because been before being between both but by can could did do does doing
    during each either for from further had has have having he her here hers herself him himself
    his how however i if in including into is it its itself just later many may me might more most
    much must my of off on once onto or other our out over own per s same shall she should since
    so some still such than that the their them themselves then there therefore these they this
    those though through thus to too under until up upon us very via was we well were what when
    where whereas whether which while who whom whose why will with within would yet you your
"""
_STOP = frozenset(_FUNCTION_WORDS.split())
_NEGATIONS = frozenset({"cannot", "neither", "never", "no", "none", "nor", "not", "without"})
# "One" is left out: it is more often a pronoun than a count.
_COUNTS = """
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
"""
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth"
_NUMBER_WORDS = {
    "zero": "0",
    **{word: str(value) for value, word in enumerate(_COUNTS.split(), 2)},
    **{word: str(value * 10) for value, word in enumerate(_TENS.split(), 3)},
    **{word: str(value) for value, word in enumerate(_ORDINALS.split(), 3)},
}
_MONTHS = "january february march april june july august september october november december"
_SHORT_MONTHS = {month[:3]: month for month in _MONTHS.split()} | {"sept": "september"}
_SUFFIXES = ("ation", "ment", "ing", "ion", "ed", "er", "ly", "al", "e", "y", "i")
_STEM_LENGTH = 6

# These scripts put no spaces between words, so each character is a term.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[._]\d+)*)(?:(?:st|nd|rd|th)\b)?"
    rf"|[{_UNSPACED}]|[^\W\d{_UNSPACED}][^\W{_UNSPACED}]*"
)
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_IDENTIFIER = re.compile(r"[^\W_]_+[^\W_]|^[a-z]{2,}[A-Z]|[a-z]{3}[A-Z][a-z]")
_CONTRACTION = re.compile(r"\b(?:ca|wo|sha)n['’]t\b|n['’]t\b", re.IGNORECASE)
_FALSE_NEGATION = re.compile(r"\bnot (?:only|just|until)\b|\bno\.? ?(?=\d)", re.IGNORECASE)
_ACCENT = re.compile("[\u0300-\u036f]")
_QUOTED_CODE = re.compile(r"`([^`\n]{1,200})`")


class Term(Struct, frozen=True):
    key: str
    written: str
    is_number: bool = False
    is_name: bool = False
    is_negation: bool = False


def terms(text: str) -> Iterator[Term]:
    """The terms of `text` in order, less function words. `maxRetries` is `max` and `retries`."""
    for position, match in enumerate(_TOKEN.finditer(_regular(text))):
        if match["number"]:
            yield Term(_number(match["number"]), match[0], is_number=True)
        else:
            yield from _word_terms(match[0], position == 0)


@lru_cache(maxsize=256)
def term_keys(text: str) -> frozenset[str]:
    # By blank-separated pieces, which repeat far more often than whole texts do.
    return frozenset().union(*map(_piece_keys, set(_regular(text).split())))


def identifiers(text: str) -> list[str]:
    """Names from code: `snake_case`, `camelCase`, and any word between backticks."""
    quoted = [word for code in _QUOTED_CODE.findall(text) for word in whole_words(code)]
    shaped = [word for word in whole_words(text) if _IDENTIFIER.search(word)]
    return list(dict.fromkeys(quoted + shaped))


def whole_words(text: str) -> list[str]:
    return re.findall(r"\b[^\W\d]\w*", text)


def _regular(text: str) -> str:
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text.replace("½", " ")))
    if "'" in text or "’" in text:
        text = _CONTRACTION.sub(" not", text)
    return _FALSE_NEGATION.sub(" ", text) if "no" in text.lower() else text


@lru_cache(maxsize=50_000)
def _piece_keys(piece: str) -> frozenset[str]:
    return frozenset(term.key for term in terms(piece) if not term.is_negation)


@lru_cache(maxsize=50_000)
def _word_terms(word: str, starts_text: bool) -> tuple[Term, ...]:
    lower = word.casefold()
    if lower in _NEGATIONS:
        return (Term("not", word, is_negation=True),)
    if lower in _NUMBER_WORDS:
        return (Term(_NUMBER_WORDS[lower], word, is_number=True),)
    parts = _PART.findall(word) if _IDENTIFIER.search(word) else [word.strip("_")]
    return tuple(
        Term(_stem(part.casefold()), part, is_name=word[0].isupper() and not starts_text)
        for part in parts
        if part and part.casefold() not in _STOP
    )


def _number(written: str) -> str:
    digits = written.replace(",", "").replace("_", "")
    if digits.count(".") == 1:
        digits = digits.rstrip("0").rstrip(".")
    return digits.lstrip("0") or "0"


def _stem(word: str) -> str:
    """Snowball matches claims to evidence no better than this, and is far slower."""
    word = _SHORT_MONTHS.get(word, word)
    if not word.isalpha():
        return word
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for suffix in _SUFFIXES if word.endswith(_SUFFIXES) else ():
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            word = word.removesuffix(suffix)
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:_STEM_LENGTH]
