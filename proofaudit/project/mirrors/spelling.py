"""Names and places without the conventions of any one language."""

import functools
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from proofaudit.project.mirrors.sides import PlacedPiece

CONSTRUCTOR = "<new>"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_STANDS_FOR_ITS_FOLDER = {"index", "init", "mod", "lib"}
_CONSTRUCTORS = {"__init__", "constructor", "initialize", "__construct", "new"}
# What languages and their libraries call the same method.
_ROLES = {
    name: f"<{names.split()[0]}>"
    for names in (
        "toString ToString String __str__ __toString to_s to_string fmt",
        "equals Equals Equal __eq__ eq ==",
        "hashCode GetHashCode __hash__ hash",
        "compareTo CompareTo cmp <=>",
        "iterator GetEnumerator __iter__ iter each",
        "size Len len __len__ length Count",
        "close Close Dispose",
    )
    for name in names.split()
}
_ACCESSORS = ("get", "set", "is")
_FILLERS = {"async", "impl", "default"}


@functools.lru_cache(maxsize=100_000)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


def folded(name: str) -> str:
    return "".join(words_of(name)) or name


class Spelled(Struct, frozen=True, eq=False):
    placed: PlacedPiece
    place: tuple[str, ...]
    """Its folders below the side's own, and its file."""
    owner: str
    """The type or function that holds it."""
    outer: str
    """The one that holds that."""
    name: str
    is_type: bool
    loose: str
    """Its name without what only repeats its place, or is a language's habit."""
    vocabulary: frozenset[str]
    """The words in its code, with that of its members."""

    @property
    def is_private(self) -> bool:
        return self.placed.symbol.rpartition(".")[2].startswith(("_", "#"))


def spell(pieces: Sequence[PlacedPiece]) -> Iterator[Spelled]:
    root = posixpath.commonpath([posixpath.dirname(x.path) for x in pieces] or [""])
    types = {x.symbol for x in pieces if x.piece.kind == "type"}
    names: defaultdict[tuple[str, tuple[str, ...]], set[str]] = defaultdict(set)
    members = defaultdict(list)
    for placed in pieces:
        members[placed.path, placed.piece.parts[:-1]].append(placed)
        for depth in range(len(placed.piece.parts)):
            names[placed.path, placed.piece.parts[: depth + 1]] |= placed.piece.names
    for placed in pieces:
        *folders, file = posixpath.relpath(placed.path, root or ".").split("/")
        stem = file.partition(".")[0] or file
        steps = folders if folded(stem) in _STANDS_FOR_ITS_FOLDER else [*folders, stem]
        *owners, name = placed.piece.parts or ("",)
        owner = owners[-1] if owners else ""
        is_type = _is_class(placed, members.get((placed.path, placed.piece.parts), []))
        if not owner and (made := re.fullmatch(r"[Nn]ew_?(\w+)", name)) and made[1] in types:
            owner, name = made[1], "new"
        makes = owner and not is_type and (name in _CONSTRUCTORS or name == owner)
        around = {word for step in (*steps[-2:], owner) for word in words_of(step)}
        yield Spelled(
            placed,
            tuple(map(folded, steps)),
            folded(owner),
            folded("".join(owners[-2:-1])),
            CONSTRUCTOR if makes else folded(name),
            is_type,
            CONSTRUCTOR if makes else _loose(name, bool(owner), is_type, around),
            frozenset(
                word for name in names[placed.path, placed.piece.parts] for word in words_of(name)
            ),
        )


def _is_class(placed: PlacedPiece, members: Sequence[PlacedPiece]) -> bool:
    """In older JavaScript, a class is a function, and its methods are added after it."""
    piece = placed.piece
    if piece.kind == "type" or "this" not in piece.names:
        return piece.kind == "type"
    is_extended = any(x.line > piece.spans[-1][1] for x in members)
    return is_extended or (piece.kind == "function" and piece.parts[-1][0].isupper())


def _loose(name: str, is_member: bool, is_type: bool, around: set[str]) -> str:
    if is_member and not is_type and name in _ROLES:
        return _ROLES[name]
    words = words_of(name)
    if len(words) > 1 and (words[0] == "i" if is_type else words[0] in _ACCESSORS):
        # A setter is no getter, though both may become one property.
        words = (*words[1:], "=") if words[0] == "set" else words[1:]
    return "".join(word for word in words if word not in around and word not in _FILLERS)
