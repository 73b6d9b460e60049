"""The figures of a text, each with its sign, scale, unit and bound."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from proofaudit.citations.judges.units import (
    MONEY_SCALES,
    SCALES,
    UNSPACED_UNITS,
    Unit,
    units_named,
)
from proofaudit.citations.text.words import terms

_SMALL = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {
    "〇": 0,
    "两": 2,
}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8, "億": 10**8}
_HAN = "".join(_HAN_DIGITS)

_FIGURE = re.compile(
    r"(?<![\d_])(?P<digits>\d{1,3}(?:,\d{3}){1,6}(?!\d)(?:\.\d++)?|\d++(?:\.\d++)*+"
    r"|(?<![\w.)])\.\d++)"
    rf"|\b(?P<words>(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_SMALL.split()[1:10])})"
    rf"|{'|'.join(_WORDS)})\b"
    r"|(?:(?<=takes )|(?<=take )|(?<=took )|(?<=lasts )|(?<=for )|(?<=within )|(?<=after ))"
    r"(?P<article>an?)(?= (?:minute|hour|day|week|month|year)\b)"
    rf"|(?P<han>[{_HAN}十](?:[{_HAN}十百万亿億]|千(?![克米])){{0,20}}+)",
    re.IGNORECASE,
)
_LOWER = (
    r"at least|(?:more|greater|higher|longer|larger|older|later) than|over|above|after"
    r"|exceed(?:s|ed|ing)?|min(?:imum)?(?: of| is|:)?"
)
_UPPER = (
    r"at most|(?:less|fewer|lower|shorter|smaller|younger|earlier) than|under|below|before"
    r"|up to|within|max(?:imum)?(?: of| is|:)?"
)
_BEFORE = re.compile(
    rf"(?:(?:(?P<lower>\b(?:{_LOWER})|(?<![-=])>=?|≥|至少|最少|超过)"
    rf"|(?P<upper>\b(?:{_UPPER})|<=?|≤|至多|最多|不超过|少于)) ?)?"
    r"(?P<minus>(?<![a-z\d%°)/+-])(?<![\d%] )-|\b(?:minus|negative) |零下|负)?"
    r"(?:(?P<currency>(?:\b(?:us|ca?|au?))?\$|[€£¥₹₩₽]"
    r"|\b(?:usd|eur|gbp|jpy|cny|rmb|cad|aud|chf|inr)) ?(?P<debt>-)?)?$",
    re.IGNORECASE,
)
_SCALE = re.compile(r"[ -]?([a-z]++|[万亿億])", re.IGNORECASE)
_UNIT = re.compile(
    r"\+?(?: ?\* ?time\.|[ -])?(?:(?:business|working|calendar|full|more|square|us|degrees?) )?"
    rf"(km/h|[ap]\.m|per cent|° ?[cf]\b|[%‰°$€£¥₹₩₽¢](?!\d)|{'|'.join(UNSPACED_UNITS)}"
    r"|(?:percentage|basis) points?|[a-zμ]++(?<!ly))",
    re.IGNORECASE,
)
_RATE = re.compile(
    r"(?: [a-z]++)??(?:(?: ?/ ?| (?:per|an?|each|every) )([a-z]++)| ([a-z]++)(?<=ly))",
    re.IGNORECASE,
)
_TRAILING_BOUND = re.compile(
    r"(?P<lower>\+|(?: [a-z]++)? (?:or|and) (?:more|over|above|older|later|higher|newer)\b(?! than)"
    r"|以上)|(?: [a-z]++)? (?:or|and) (?:less|fewer|under|below|younger|earlier|lower)\b(?! than)"
    r"|以下|以内",
    re.IGNORECASE,
)
_RANGE_JOINT = re.compile(r" ?- ?| (?:to|and|or) ")
_CLAUSE_END = re.compile(r"[;:,.] |\b(?:and|but)\b")
_FALL = re.compile(r"\b(?:fell|fall|drop|down|los[st]|declin|decreas|deficit|shr[au]nk)", re.I)
_LABEL = re.compile(r"([^\W\d]++)[ <>=~^\"']*+$")
_DASHES = str.maketrans("−–‑", "---")
_REACH = 40


@dataclass(frozen=True, slots=True)
class Quantity:
    written: str
    figure: float
    decimals: str
    """As written, since version 3.10 is not 3.1."""
    in_digits: bool
    is_label: bool
    """It follows a noun, as a version or a section number does."""
    sign: int
    """0 where a word such as "fell" may stand for the minus."""
    bound: int
    """1 for a lower bound, -1 for an upper one."""
    scale: int
    units: frozenset[Unit]
    per: frozenset[Unit]

    @property
    def amount(self) -> float:
        return self.figure * self.scale

    @property
    def is_bare_word(self) -> bool:
        """As in "one of them" or "the two sides", which measure nothing."""
        return not (self.in_digits or self.units or self.bound or self.scale > 1)


@lru_cache(maxsize=256)
def quantities(text: str) -> tuple[Quantity, ...]:
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())
    found: list[Quantity] = []
    following = 0
    for match in reversed(list(_FIGURE.finditer(text))):
        if (figure := _value(match)) is None:
            continue
        quantity = _quantity(text, match, figure)
        # In "5 to 10 million euros", the scale and the unit are those of both ends.
        if found and _RANGE_JOINT.fullmatch(text[match.end() : following].rstrip("$€£¥")):
            end = found[-1]
            scale = end.scale if figure < end.figure else 1
            quantity = replace(quantity, scale=scale, units=quantity.units or end.units)
        found.append(quantity)
        following = match.start()
    return tuple(reversed(found))


def _value(match: re.Match[str]) -> float | None:
    if match["words"]:
        return sum(_WORDS.get(word, 0) for word in re.split("[- ]", match[0].casefold()))
    if match["article"]:
        return 1
    if match["han"]:
        return _han_value(match[0])
    return float(match[0].replace(",", "")) if match[0].count(".") < 2 else None


def _han_value(numeral: str) -> int:
    total = digits = 0
    for character in numeral:
        if character in _HAN_DIGITS:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif (power := _HAN_POWERS[character]) > total > 0:
            total, digits = (total + digits) * power, 0
        else:
            total, digits = total + (digits or 1) * power, 0
    return total + digits


def _quantity(text: str, match: re.Match[str], figure: float) -> Quantity:
    before = text[max(0, match.start() - _REACH) : match.start()]
    after = text[match.end() : match.end() + _REACH]
    lead = _BEFORE.search(before)
    assert lead  # Each of its parts is optional.
    units = units_named(lead["currency"])
    scales = SCALES | MONEY_SCALES if units else SCALES
    scale, end = 1, 0
    while (word := _SCALE.match(after, end)) and word[1].lower() in scales:
        scale, end = scale * scales[word[1].lower()], word.end()
    if (word := _UNIT.match(after, end)) and (named := units_named(word[1])):
        units, end = units & named or units or named, word.end()
    per: frozenset[Unit] = frozenset()
    if (rate := _RATE.match(after, end)) and (per := units_named(rate[1] or rate[2])):
        end = rate.end()
    bound = 1 if lead["lower"] else -1 if lead["upper"] else 0
    if not bound and (trailing := _TRAILING_BOUND.match(after, end)):
        bound, end = 1 if trailing["lower"] else -1, trailing.end()
    negation = ""
    if bound and _is_negated(_CLAUSE_END.split(before[: lead.start()])[-1]):
        bound, negation = -bound, "not "
    elif bound and _is_negated(_CLAUSE_END.split(after)[0]):
        bound = 0  # "Those under 12 may not" agrees with "those over 12 may".
    is_negative = lead["minus"] or lead["debt"] or after.startswith(" below zero", end)
    decimals = match[0].partition(".")[2]
    return Quantity(
        written=negation + lead[0] + match[0] + after[:end],
        figure=figure,
        decimals=decimals,
        in_digits=bool(match["digits"]),
        is_label=bool(decimals) and not units and scale == 1 and _ends_with_noun(before),
        sign=-1 if is_negative else 0 if _FALL.search(before + after) else 1,
        bound=bound,
        scale=scale,
        units=units,
        per=per,
    )


def _is_negated(text: str) -> bool:
    return any(term.is_negation for term in terms(text))


def _ends_with_noun(text: str) -> bool:
    word = _LABEL.search(text)
    return word is not None and any(terms(word[1])) and not word[1].endswith("ed")
