"""Comparing text that people typed."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

_MAX_WORD = 200


def one_line(text: str) -> str:
    """Trimmed, with each run of whitespace as one space."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """A form in which spacing and case do not count: Unicode's canonical caseless match."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", one_line(text)).casefold())


def shorten(text: str, width: int) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def cut(text: str, width: int) -> str:
    """As `shorten`, with spacing and line breaks kept."""
    return text if len(text) <= width else text[: width - 1] + "…"


def normal_path(typed: str) -> str:
    """A path from a YAML file, which may have been typed on Windows."""
    return posixpath.normpath(typed.strip().replace("\\", "/"))


def listing(names: Iterable[str], most: int = 8) -> str:
    items = list(names)
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def agreeing(number: int, noun: str, one: str, many: str) -> str:
    """With the verb that fits, as in "1 link resolves" and "2 links resolve"."""
    return f"{counted(number, noun)} {one if number == 1 else many}"


def share(part: int, total: int, noun: str, one: str, many: str) -> str:
    """As in "1 of 3 waivers is stale"."""
    return f"{part} of {counted(total, noun)} {one if 1 in (part, total) else many}"


def edit_distance(first: str, second: str) -> int:
    """Insertions, deletions, substitutions and swaps of neighbours."""
    before: list[int] = []
    previous = list(range(len(second) + 1))
    for row, a in enumerate(first, 1):
        current = [row]
        for column, b in enumerate(second, 1):
            cost = min(previous[column], current[-1], previous[column - 1] - (a == b)) + 1
            if row > 1 and column > 1 and a == second[column - 2] and b == first[row - 2]:
                cost = min(cost, before[column - 2] + 1)
            current.append(cost)
        before, previous = previous, current
    return previous[-1]


def suggest(word: str, choices: Iterable[str]) -> str | None:
    """The likeliest of a few choices, such as commands or check ids."""
    import difflib

    options = sorted(choices)
    typed = word[:_MAX_WORD].lower()
    close = difflib.get_close_matches(typed, options, n=1)
    return close[0] if close else next((x for x in options if typed and typed in x), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    likely = suggest(word, choices)
    return f"; did you mean {likely}?" if likely else ""


class IdFinder:
    """Finds the id that was probably meant, in time that does not grow with the project."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._by_skeleton: dict[str, list[str]] = defaultdict(list)
        self._by_spelling = {identifier.casefold(): identifier for identifier in ids}
        for spelling, identifier in self._by_spelling.items():
            self._by_skeleton[_skeleton(spelling)].append(identifier)
        self._alphabet = sorted(set("".join(self._by_spelling)))[:64]

    def likely(self, typed: str) -> str | None:
        word = typed[:_MAX_WORD].casefold()
        if same := self._by_skeleton.get(_skeleton(word)):
            return same[0]
        cuts = [(word[:index], word[index:]) for index in range(len(word), -1, -1)]
        # A slip in the prefix is likelier than a neighbouring number, so digits come last.
        cuts.sort(key=lambda cut: cut[1][:1].isdigit() or not cut[1])
        slips = [a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1]
        for a, b in cuts:
            slips.append(a + b[1:])
            slips += [a + letter + rest for letter in self._alphabet for rest in (b, b[1:])]
        return next((self._by_spelling[x] for x in slips if x in self._by_spelling), None)


def _skeleton(word: str) -> str:
    """Without punctuation and leading zeros, so that `sys_req_1` meets `sys-req-001`."""
    kept = []
    in_number = False
    for character in word:
        if character.isalnum() and (character != "0" or in_number):
            kept.append(character)
        in_number = character.isdigit() and (in_number or character != "0")
    return "".join(kept)
