"""The ids in a cell of links, however people list them."""

import re
from collections.abc import Callable, Iterator

from proofaudit.exchange.records.vocabulary import NO_VALUE

Lookup = Callable[[str], object]
"""Gives something true for an id that exists."""

_SEPARATOR = re.compile(r"[,;|\n]")
_JOINERS = frozenset({"and", "&", "+", "/", "-", "•", "*"})
_WRAPPING = "[](){}'\"`.:"
_FORMATTED = re.compile(r"([0-9]{1,3}(?:[,.\s][0-9]{3})+)|([0-9]+)\.0{1,2}")


class AmbiguousCell(Exception):
    """`1,200` in a source that has the ids 1, 200 and 1200."""


def split_ids(
    cell: str, exists: Lookup, meaning_of: Callable[[str], str | None]
) -> Iterator[tuple[str | None, str]]:
    """Each id, with the meaning that the cell itself gives its link, if any."""
    for part in _parts(cell.strip(), exists):
        part, meaning = part.strip(), None
        # Polarion writes `refines: SYS-1 - Title`.
        role, _, rest = part.partition(": ")
        if rest and not exists(part) and meaning_of(role) not in (None, "criteria"):
            part, meaning = rest.strip(), meaning_of(role)
        if part and (exists(part) or part.lower() not in NO_VALUE):
            yield from ((meaning, name) for name in _names(part, exists))


def _parts(cell: str, exists: Lookup) -> list[str]:
    if exists(cell):
        return [cell]
    if number := _FORMATTED.fullmatch(cell):
        whole = number[2] or re.sub(r"\D", "", number[1])
        if exists(whole):
            if all(map(exists, re.split(r"[,\s]", cell))):
                raise AmbiguousCell(f"may be the id {whole} or several ids; part ids with `;`")
            return [whole]
    return _SEPARATOR.split(cell)


def _names(part: str, exists: Lookup) -> list[str]:
    words = [bare for word in part.split() if (bare := word.strip(_WRAPPING))]
    if exists(part) or not words:
        return [part]
    if len(words) > 2 and words[1] in ("-", "–") and not exists(words[2]):
        return words[:1]
    words = [x for word in words if word.lower() not in _JOINERS for x in _unjoin(word, exists)]
    if not any(map(exists, words)):
        return [part]
    # Beside a known id, a word with a digit is a link that dangles, and the rest is a title.
    return [word for word in words if exists(word) or any(map(str.isdigit, word))]


def _unjoin(word: str, exists: Lookup) -> list[str]:
    parts = word.split("/")
    return parts if not exists(word) and all(map(exists, parts)) else [word]
