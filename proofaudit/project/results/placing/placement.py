"""Where a case belongs, and the names by which reports point to files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from proofaudit.model.outline import Symbol
from proofaudit.readers.source.language import language_for

T = TypeVar("T")

_SEPARATORS = re.compile(r"[./\\:$+#]+")
_PLACEHOLDER = re.compile(r"\$\{[^{}]*\}|\$[\w.#]+|%[sdifjoOp#$]")
_BEFORE_MEMBER = re.compile(r"(?<!\s)(?=[#.]|::)")
ANY_TEXT = "${}"


class Owner(NamedTuple):
    """A symbol by its steps, or with none, a whole file."""

    path: str
    parts: tuple[str, ...] = ()


class Placement(Struct, frozen=True):
    tests: Sequence[Owner] = ()
    """The tests of which the case is a run. With several, it is of one and does not say which."""
    within: Sequence[Owner] = ()
    """Groups that have the case among their tests, though they do not declare it."""
    around: Sequence[Owner] = ()
    """Groups to which it happened as a whole, as when a hook fails."""
    is_sure: bool = True
    """False for a guess, which is good enough for a failure and not for a pass."""
    is_explained: bool = True
    """False for a guess so wild that a failure must also be reported as unplaced."""


class Template(NamedTuple):
    """A title with gaps for any text."""

    pieces: tuple[str, ...]

    @classmethod
    def of(cls, *parts: str) -> "Template":
        return cls(tuple(title_of(*(_PLACEHOLDER.sub("\0", x) for x in parts)).split("\0")))

    @property
    def has_words(self) -> bool:
        return any(map(str.strip, self.pieces))

    def fits(self, title: str) -> bool:
        first, *rest = self.pieces
        if not rest or not title.startswith(first):
            return title == first
        position = len(first)
        for piece in rest[:-1]:
            position = title.find(piece, position)
            if position < 0:
                return False
            position += len(piece)
        return title.endswith(rest[-1], position)


class FileNames:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        self._unparsed: defaultdict[str, list[str]] = defaultdict(list)
        self._found: dict[str, list[str]] = {}
        for path in paths:
            self._by_stem[steps_of(path)[-1]].append(path)
            if not language_for(path).grammar:
                # Robot drops a prefix that orders its files.
                self._unparsed[letters_of(steps_of(path)[-1].rpartition("__")[2])].append(path)

    def by_path(self, name: str) -> list[str]:
        """The files that a path in a report may mean; it may start above or below the root."""
        if name not in self._found:
            plain = name.replace("\\", "/")
            steps, ending = steps_of(plain), posixpath.splitext(plain)[1]
            paths = self._by_stem.get(steps[-1], ()) if ending else ()
            scores = ((shared_end(steps_of(p), steps), p) for p in paths if p.endswith(ending))
            self._found[name] = best_of((score, path) for score, path in scores if score)
        return self._found[name]

    def by_class(self, classname: str) -> list[str]:
        """In a language with no grammar here, a class or suite is known by the name of its file."""
        scope = list(map(letters_of, words_of(classname.partition("$")[0])))
        paths = self._unparsed.get(scope[-1], ()) if scope else ()
        return best_of((len({*map(letters_of, steps_of(p))} & {*scope}), p) for p in paths)


def names_of(symbol: Symbol) -> tuple[str, ...]:
    return symbol.parts[-1], *symbol.aliases


def best_of(scored: Iterable[tuple[int, T]]) -> list[T]:
    pairs = list(scored)
    best = max((score for score, _ in pairs), default=0)
    return list(dict.fromkeys(value for score, value in pairs if score == best))


def words_of(name: str) -> list[str]:
    return [word for word in _SEPARATORS.split(name) if word]


def steps_of(path: str) -> list[str]:
    return words_of(posixpath.splitext(path)[0]) or [path]


def letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, name)).casefold()


def shared_end(first: Sequence[str], second: Sequence[str]) -> int:
    """The length of the shorter if the longer ends with it, and 0 if not."""
    length = min(len(first), len(second))
    return length if length and list(first[-length:]) == list(second[-length:]) else 0


def title_of(*parts: str) -> str:
    """One spelling for the ways in which runners join titles."""
    # Node 20 escapes a quotation mark twice, and RSpec writes `Cart#total` for two titles.
    words = _BEFORE_MEMBER.sub(" ", " ".join(parts).replace("&quot;", '"')).split()
    return " ".join(word for word in words if word not in (">", "›", "→", "--"))
